import { type Channel, type ConfirmChannel, IllegalOperationError, type Options } from 'amqplib';
import type { Dependency } from '../dependency.js';
import { type AmqpConnection, AmqpRefusal } from './amqp-connection.js';
import { closeBriefly } from './amqp-link.js';

export interface AmqpMessage extends Pick<Options.Publish, 'messageId' | 'headers' | 'contentType'> {
  exchange: string;
  routingKey: string;
  content: Buffer;
}

type Declare = (channel: Channel, afterReturn: boolean) => Promise<unknown>;

/** A channel, and what the broker has said on it. */
interface Session {
  channel: ConfirmChannel;
  declared?: Promise<unknown>;
  afterReturn: boolean;
  /** Correlation ids. A return comes before the confirm of the same message. */
  returned: Set<string>;
  /** Closing fails every unconfirmed message just as a nack does. This tells them apart. */
  closedBy?: Error;
}

/**
 * Publishes persistent, mandatory messages on a confirm channel of its own, so that its errors reach no other
 * publisher. `declare` runs before the first message on each channel, and again after a return.
 */
export class AmqpPublisher {
  readonly dependency: Dependency;
  #session: Promise<Session> | undefined;
  #published = 0;

  constructor(
    readonly amqp: AmqpConnection,
    readonly declare: Declare,
  ) {
    this.dependency = amqp.dependency;
  }

  /** Resolves once a queue has the message. Fails with `AmqpRefusal` or `DependencyDown`. */
  publish(message: AmqpMessage): Promise<void> {
    return this.amqp.run(async () => {
      this.#session ??= this.#open().catch((error) => {
        this.#session = undefined;
        throw error;
      });
      const session = await this.#session;
      await this.#publishOn(session, message).catch((error) => {
        // A channel can close in the very read that opened it, before anything listens.
        if (error instanceof IllegalOperationError && !session.closedBy) this.#session = undefined;
        throw session.closedBy ?? error;
      });
    });
  }

  async #publishOn(session: Session, { exchange, routingKey, content, ...properties }: AmqpMessage): Promise<void> {
    session.declared ??= this.declare(session.channel, session.afterReturn);
    await session.declared;

    const correlationId = String(++this.#published);
    const options = { ...properties, correlationId, persistent: true, mandatory: true };
    const failure = await new Promise((settle) =>
      session.channel.publish(exchange, routingKey, content, options, settle),
    );
    if (session.returned.delete(correlationId))
      throw new AmqpRefusal('unroutable', `No queue takes "${routingKey}" from exchange "${exchange}"`);
    if (failure) throw new AmqpRefusal('nacked', 'A queue turned the message down');
  }

  async #open(): Promise<Session> {
    const channel = await this.amqp.openPublishingChannel();
    const session: Session = { channel, afterReturn: false, returned: new Set() };
    channel.on('return', ({ properties }) => {
      session.returned.add(properties.correlationId);
      session.declared = undefined;
      session.afterReturn = true;
    });
    channel.on('error', (error) => {
      session.closedBy = error;
    });
    channel.on('close', () => {
      session.closedBy ??= new Error('The channel was lost');
      this.#session = undefined;
    });
    return session;
  }

  async close(): Promise<void> {
    await closeBriefly({ close: async () => (await this.#session)?.channel.close() });
  }
}
