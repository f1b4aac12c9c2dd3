import { setTimeout as sleep } from 'node:timers/promises';
import type { Message } from 'amqplib';
import { campaignIdOf, type Event } from '../../protocol/events.js';
import type { AmqpSettings } from '../../protocol/subscriptions.js';
import type { AmqpConnection } from '../../toolkit/amqp/amqp-connection.js';
import { type AmqpMessage, AmqpPublisher } from '../../toolkit/amqp/amqp-publisher.js';
import type { Repeating } from '../../toolkit/repeat.js';
import { type FailedDeliveries, firstFailure } from '../failed-deliveries.js';
import type { Subscription } from '../subscriptions.js';
import type { Outcome, Transport } from '../transport.js';
import type { KindsOf } from './campaign-kinds.js';
import { DelayQueues } from './delay-queues.js';
import { ensureExchange } from './ensure-exchange.js';
import { publishInOrder } from './publish-in-order.js';

export interface AmqpServices {
  amqp: AmqpConnection;
  kindsOf: KindsOf;
  failures: FailedDeliveries;
  onError(error: unknown): void;
}

/** Where messages go first: the shop's exchange, or the queue in which they wait. */
interface Route {
  publisher: AmqpPublisher;
  exchange: string;
  /** The event's type by default. */
  routingKey?: string;
}

const toMessage = (
  { exchange, routingKey }: Route,
  messageId: string,
  { type, kind, campaign }: Record<string, unknown>,
  content: Buffer,
): AmqpMessage => ({
  exchange,
  routingKey: routingKey ?? String(type),
  messageId,
  contentType: 'application/json',
  headers: { type, kind, campaign },
  content,
});

export class AmqpTransport implements Transport {
  readonly concurrency = 200;
  readonly ordered = true;
  readonly #direct: Route;
  readonly #delayed: (Route & { consuming: Repeating }) | undefined;

  constructor(
    readonly subscription: Subscription<AmqpSettings>,
    readonly services: AmqpServices,
  ) {
    const { amqp, onError } = services;
    const { id, settings } = subscription;
    const publisher = new AmqpPublisher(amqp, (channel) => ensureExchange(amqp, channel, settings));
    this.#direct = { publisher, exchange: settings.exchange };
    if (settings.delaySeconds === 0) return;
    const queues = new DelayQueues(amqp, id);
    this.#delayed = {
      publisher: new AmqpPublisher(amqp, (channel) => queues.declare(channel, settings.delaySeconds)),
      exchange: '',
      routingKey: queues.waiting,
      consuming: queues.consume(settings.delaySeconds, (due, signal) => this.#forward(due, signal), onError),
    };
  }

  pack(events: Event[]): Event[][] {
    return [events];
  }

  send(events: Event[], signal: AbortSignal): Promise<Outcome[]> {
    return this.#publish(this.#delayed ?? this.#direct, events, signal);
  }

  /** It may have failed before its delay or after. It must not come early, and need not wait twice. */
  async resend(event: Event, signal: AbortSignal): Promise<Outcome> {
    const dueAt = Date.parse(event.timestamp) + this.subscription.settings.delaySeconds * 1000;
    const route = (dueAt > this.services.failures.database.now() && this.#delayed) || this.#direct;
    return (await this.#publish(route, [event], signal))[0];
  }

  async close(): Promise<void> {
    await this.#delayed?.consuming.stop();
    await Promise.all([this.#direct.publisher.close(), this.#delayed?.publisher.close()]);
  }

  async #publish(route: Route, events: Event[], signal: AbortSignal): Promise<Outcome[]> {
    const kinds = await this.#waitForKinds(events, signal);
    const messages = events.map((event, place) => {
      const headers = { type: event.type, kind: kinds[place], campaign: campaignIdOf(event) };
      return toMessage(route, event.id, headers, Buffer.from(JSON.stringify(event)));
    });
    return publishInOrder(route.publisher, messages, signal);
  }

  async #waitForKinds(events: Event[], signal: AbortSignal): ReturnType<KindsOf> {
    for (;;) {
      const kinds = await this.services.kindsOf(events).catch(this.services.onError);
      if (kinds) return kinds;
      await sleep(500, undefined, { signal });
    }
  }

  async #forward(due: Message[], signal: AbortSignal): Promise<void> {
    const { failures } = this.services;
    const messages = due.map(({ properties, content }) =>
      toMessage(this.#direct, properties.messageId, properties.headers ?? {}, content),
    );
    const outcomes = await publishInOrder(this.#direct.publisher, messages, signal);
    const failed = due.flatMap(({ content }, place) => {
      const failure = outcomes[place];
      return failure
        ? firstFailure(this.subscription.id, JSON.parse(`${content}`), failure, failures.database.now())
        : [];
    });
    if (failed.length > 0) await failures.add(failed);
  }
}
