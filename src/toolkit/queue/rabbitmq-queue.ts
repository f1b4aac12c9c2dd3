import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Channel, GetMessage, Message } from 'amqplib';
import { type AmqpConnection, AmqpRefusal } from '../amqp/amqp-connection.js';
import { closeBriefly } from '../amqp/amqp-link.js';
import { type AmqpMessage, AmqpPublisher } from '../amqp/amqp-publisher.js';
import { redeclareAfterMs } from '../amqp/quorum-queues.js';
import { type Dependency, DependencyDown } from '../dependency.js';
import type { Repeating } from '../repeat.js';
import { Handling } from './handling.js';
import { type Consumer, type DeadLetter, type Queue, QueueFull, type QueueOptions } from './queue.js';
import { type Copy, consumeRabbitmq } from './rabbitmq-consumer.js';
import { RabbitmqLayout } from './rabbitmq-layout.js';

function toDeadLetter({ content, properties }: Message): DeadLetter {
  const { attempts = 0, error = '', failedAt = 0 } = properties.headers ?? {};
  return { id: properties.messageId, body: content.toString(), attempts, error, failedAt };
}

export class RabbitmqQueue implements Queue {
  readonly dependency: Dependency;
  readonly #amqp: AmqpConnection;
  readonly #options: QueueOptions;
  readonly #layout: RabbitmqLayout;
  readonly #publisher: AmqpPublisher;
  #consuming: Repeating | undefined;
  #browsing: Promise<unknown> = Promise.resolve();

  constructor(amqp: AmqpConnection, options: QueueOptions) {
    this.dependency = amqp.dependency;
    this.#amqp = amqp;
    this.#options = options;
    this.#layout = new RabbitmqLayout(amqp.namespace, options);
    this.#publisher = new AmqpPublisher(amqp, async (channel, afterReturn) => {
      if (afterReturn) await sleep(redeclareAfterMs);
      await this.#layout.declareAll(channel);
    });
  }

  publish(body: string): Promise<void> {
    return this.#send({ routingKey: this.#layout.ready, content: Buffer.from(body), messageId: randomUUID() });
  }

  consume(consumer: Consumer): void {
    assert(!this.#consuming, 'A queue has one consumer at most.');
    const handling = new Handling(consumer, this.#options.retryDelaysMs);
    this.#consuming = consumeRabbitmq({ amqp: this.#amqp, layout: this.#layout, handling, copy: this.#copy });
  }

  count(): Promise<{ ready: number; dead: number }> {
    const layout = this.#layout;
    return this.#onOwnChannel((channel) =>
      this.#amqp.run(async () => ({
        ready: await layout.declare(channel, layout.ready),
        dead: await layout.declare(channel, layout.dead),
      })),
    );
  }

  async listDead(limit: number): Promise<DeadLetter[]> {
    const oldest: DeadLetter[] = [];
    await this.#browseDead(async (message) => {
      // Letters that were browsed before come first, in any order. The rest follow by age.
      if (oldest.length >= limit && !message.fields.redelivered) return 'stop';
      oldest.push(toDeadLetter(message));
      oldest.sort((a, b) => a.failedAt - b.failedAt).splice(limit);
      return 'go on';
    });
    return oldest;
  }

  async replayDead(ids?: readonly string[]): Promise<number> {
    const wanted = ids && new Set(ids);
    let replayed = 0;
    await this.#browseDead(async (message, channel) => {
      if (wanted && !wanted.delete(message.properties.messageId)) return wanted.size > 0 ? 'go on' : 'stop';
      await this.#copy(message, this.#layout.ready);
      await this.#amqp.run(async () => channel.ack(message));
      replayed++;
      return 'go on';
    }).catch((error) => {
      if (!(error instanceof QueueFull)) throw error;
    });
    return replayed;
  }

  async close(): Promise<void> {
    await this.#consuming?.stop();
    await this.#publisher.close();
  }

  readonly #copy: Copy = ({ content, properties }, routingKey, headers) =>
    this.#send({ routingKey, content, messageId: properties.messageId, headers });

  #send(message: Omit<AmqpMessage, 'exchange'>): Promise<void> {
    return this.#publisher.publish({ exchange: '', ...message }).catch((error) => {
      throw this.#inTermsOfQueue(error);
    });
  }

  #inTermsOfQueue(error: unknown): unknown {
    if (!(error instanceof AmqpRefusal)) return error;
    return error.reason === 'nacked'
      ? new QueueFull(`The queue ${this.#layout.ready} is full.`)
      : new DependencyDown(`The queue ${this.#layout.ready} is not working: ${error.message}`);
  }

  async #onOwnChannel<Result>(work: (channel: Channel) => Promise<Result>): Promise<Result> {
    let opening: Promise<Channel> | undefined;
    try {
      const channel = await this.#amqp.run(() => {
        opening = this.#amqp.openChannel();
        return opening;
      });
      return await work(channel);
    } catch (error) {
      throw this.#inTermsOfQueue(error);
    } finally {
      await closeBriefly({ close: async () => (await opening)?.close() });
    }
  }

  /**
   * AMQP cannot peek. So this takes the dead letters one by one, and those not acknowledged go back as the channel
   * closes. Until then no other reader sees them, which is why a process browses one at a time.
   */
  #browseDead(visit: (message: GetMessage, channel: Channel) => Promise<'go on' | 'stop'>): Promise<void> {
    const { dead } = this.#layout;
    const browsing = this.#browsing.then(() =>
      this.#onOwnChannel(async (channel) => {
        await this.#amqp.run(() => this.#layout.declare(channel, dead));
        // Bounded by what was there at first, since a replayed letter may die again meanwhile.
        for (let left = Number.POSITIVE_INFINITY; left > 0; ) {
          const message = await this.#amqp.run(() => channel.get(dead));
          if (!message || (await visit(message, channel)) === 'stop') return;
          left = Math.min(left - 1, message.fields.messageCount);
        }
      }),
    );
    this.#browsing = browsing.catch(() => {});
    return browsing;
  }
}
