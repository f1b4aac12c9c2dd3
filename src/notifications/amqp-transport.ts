import { setTimeout as sleep } from 'node:timers/promises';
import { campaignIdOf, type Event } from '../protocol/events.js';
import type { AmqpSettings } from '../protocol/subscriptions.js';
import type { AmqpConnection } from '../toolkit/amqp/amqp-connection.js';
import { AmqpPublisher } from '../toolkit/amqp/amqp-publisher.js';
import { DependencyDown } from '../toolkit/dependency.js';
import type { Subscription } from './subscriptions.js';
import type { Failure, Transport } from './transport.js';

export class AmqpTransport implements Transport {
  readonly concurrency = 1000;
  readonly #publisher: AmqpPublisher;

  constructor(
    readonly subscription: Subscription<AmqpSettings>,
    amqp: AmqpConnection,
  ) {
    const { exchange, exchangeType } = subscription.settings;
    this.#publisher = new AmqpPublisher(amqp, (channel) => channel.assertExchange(exchange, exchangeType));
  }

  pack(events: Event[]): Event[][] {
    return events.map((event) => [event]);
  }

  send([event]: Event[], signal: AbortSignal): Promise<Failure | undefined> {
    return this.resend(event as Event, signal);
  }

  /** While the broker is away the event is not failed: it waits, and those behind it wait in the ledger. */
  async resend(event: Event, signal: AbortSignal): Promise<Failure | undefined> {
    const message = {
      exchange: this.subscription.settings.exchange,
      routingKey: event.type,
      messageId: event.id,
      headers: { type: event.type, campaign: campaignIdOf(event) },
      content: Buffer.from(JSON.stringify(event)),
    };
    for (;;) {
      try {
        await this.#publisher.publish(message);
        return undefined;
      } catch (error) {
        if (!(error instanceof DependencyDown))
          return { error: (error as Error).message, status: null, answer: null, unreachable: false };
        await sleep(500, undefined, { signal });
      }
    }
  }

  close(): Promise<void> {
    return this.#publisher.close();
  }
}
