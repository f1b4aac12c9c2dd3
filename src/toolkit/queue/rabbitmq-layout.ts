import type { Channel, Options } from 'amqplib';
import { quorum } from '../amqp/quorum-queues.js';
import type { QueueOptions } from './queue.js';

export type RabbitmqLayout = ReturnType<typeof rabbitmqLayout>;

/** The broker's queues behind one of ours. Quorum queues survive the loss of a node. */
export function rabbitmqLayout(namespace: string, { name, maxLength, retryDelaysMs }: QueueOptions) {
  const ready = `${namespace}.${name}`;
  const dead = `${ready}.dead`;
  /** Each has a queue of its own, so a message waits only behind messages that are due before it. */
  const delaysMs = [...new Set(retryDelaysMs)];
  const retry = (delayMs: number): string => `${ready}.retry-${delayMs}ms`;

  /** Gives the number of messages that wait in it. */
  async function declare(channel: Channel, queue: string): Promise<number> {
    const cap: Options.AssertQueue = queue === ready ? { maxLength, overflow: 'reject-publish' } : {};
    return (await channel.assertQueue(queue, { durable: true, arguments: quorum, ...cap })).messageCount;
  }

  async function declareAll(channel: Channel): Promise<void> {
    for (const queue of [ready, dead, ...delaysMs.map(retry)]) await declare(channel, queue);
  }

  return { ready, dead, delaysMs, retry, declare, declareAll };
}
