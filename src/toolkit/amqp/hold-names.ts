import type { Channel } from 'amqplib';
import type { Hold } from '../namespace-guard.js';
import { type AmqpLink, closeBriefly } from './amqp-link.js';
import { accessRefused, preconditionFailed } from './reply-codes.js';

/**
 * The hold is an empty queue that goes with its last consumer. The mark stands in one of its arguments, as the broker
 * refuses to declare a queue again with other arguments.
 */
export function holdNamesOn(link: AmqpLink, queue: string): Hold {
  let held: { mark: string; channel: Channel } | undefined;
  let isPermitted = true;

  /** Gives false if the broker finds a condition unmet, on which it closes the channel. */
  async function succeeds(work: (channel: Channel) => Promise<unknown>): Promise<boolean> {
    const channel = await link.openChannel();
    try {
      await work(channel);
      return true;
    } catch (error) {
      const { code } = error as { code?: number };
      // An account that may have no queues has none that could be taken.
      if (code === accessRefused) isPermitted = false;
      if (code === preconditionFailed) return false;
      throw error;
    } finally {
      if (held?.channel !== channel) await closeBriefly(channel);
    }
  }

  const join = (mark: string): Promise<boolean> =>
    succeeds(async (channel) => {
      const options = {
        autoDelete: true,
        maxLength: Number.parseInt(mark, 16),
        arguments: { 'x-queue-type': 'classic' },
      };
      await channel.assertQueue(queue, options);
      // The broker sends null when the queue is deleted.
      await channel.consume(queue, (message) => message ?? closeBriefly(channel));
      // Another copy may have replaced the queue while it had no consumer.
      await channel.assertQueue(queue, options);
      held = { mark, channel };
      channel.on('close', () => {
        if (held?.channel === channel) held = undefined;
      });
    });

  return async ({ current }) => {
    if (!isPermitted || held?.mark === current || (await join(current))) return true;
    // The queue is this copy's own under its former mark, or it has outlived its consumers in a crash of the broker.
    const ifUnused = held === undefined;
    return (await succeeds((channel) => channel.deleteQueue(queue, { ifUnused }))) && join(current);
  };
}
