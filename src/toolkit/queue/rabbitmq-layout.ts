import type { Channel, Options } from 'amqplib';
import { quorum } from '../amqp/quorum-queues.js';
import type { QueueOptions } from './queue.js';

/** The broker's queues behind one of ours. Quorum queues survive the loss of a node, at no cost that we could measure. */
export class RabbitmqLayout {
  readonly ready: string;
  readonly dead: string;
  /** Each has a queue of its own, so a message waits only behind messages that are due before it. */
  readonly delaysMs: readonly number[];
  readonly #maxLength: number;

  constructor(namespace: string, { name, maxLength, retryDelaysMs }: QueueOptions) {
    this.ready = `${namespace}.${name}`;
    this.dead = `${this.ready}.dead`;
    this.delaysMs = [...new Set(retryDelaysMs)];
    this.#maxLength = maxLength;
  }

  retry(delayMs: number): string {
    return `${this.ready}.retry-${delayMs}ms`;
  }

  /** Gives the number of messages that wait in it. */
  async declare(channel: Channel, queue: string): Promise<number> {
    const cap: Options.AssertQueue = { maxLength: this.#maxLength, overflow: 'reject-publish' };
    const { messageCount } = await channel.assertQueue(queue, {
      durable: true,
      arguments: quorum,
      ...(queue === this.ready && cap),
    });
    return messageCount;
  }

  async declareAll(channel: Channel): Promise<void> {
    for (const queue of [this.ready, this.dead, ...this.delaysMs.map((delayMs) => this.retry(delayMs))])
      await this.declare(channel, queue);
  }
}
