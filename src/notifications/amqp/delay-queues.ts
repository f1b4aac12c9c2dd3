import type { Channel, Message } from 'amqplib';
import { limits } from '../../protocol/limits.js';
import type { AmqpConnection } from '../../toolkit/amqp/amqp-connection.js';
import { keepSubscribed } from '../../toolkit/amqp/keep-subscribed.js';
import { quorum } from '../../toolkit/amqp/quorum-queues.js';
import { onSpareChannel } from '../../toolkit/amqp/spare-channel.js';
import { coalesced } from '../../toolkit/coalesced.js';
import { DependencyDown } from '../../toolkit/dependency.js';
import type { Repeating } from '../../toolkit/repeat.js';

/** Resolves once the messages are safe elsewhere. If it fails, they come again. */
export type TakeDue = (messages: Message[], signal: AbortSignal) => Promise<void>;

/**
 * Where a subscription's events spend their delay. All wait equally long in one queue, since a message expires only at
 * the head. They are dead-lettered into a second queue and not to the shop's exchange, where the broker would tell
 * nobody of one that no queue takes.
 */
export class DelayQueues {
  readonly waiting: string;
  readonly due: string;

  constructor(
    readonly amqp: AmqpConnection,
    subscriptionId: string,
  ) {
    this.waiting = `${amqp.namespace}.events.${subscriptionId}.waiting`;
    this.due = `${amqp.namespace}.events.${subscriptionId}.due`;
  }

  async declare(channel: Channel, delaySeconds: number): Promise<void> {
    await channel.assertQueue(this.due, { arguments: quorum });
    await channel.assertQueue(this.waiting, {
      messageTtl: delaySeconds * 1000,
      deadLetterExchange: '',
      deadLetterRoutingKey: this.due,
      // Without both of these, a message can be lost on its way from one queue to the other.
      overflow: 'reject-publish',
      arguments: { ...quorum, 'x-dead-letter-strategy': 'at-least-once' },
    });
  }

  /** Hands over what is due, a group at a time and in order, on a new channel whenever it loses one. */
  consume(delaySeconds: number, take: TakeDue, onError: (error: unknown) => void): Repeating {
    let settled = Promise.resolve();
    const subscribe = async (channel: Channel, ending: AbortController): Promise<void> => {
      const arrived: Message[] = [];
      const settleArrived = coalesced(async () => {
        const messages = arrived.splice(0);
        if (ending.signal.aborted) return;
        try {
          await take(messages, ending.signal);
          channel.ack(messages.at(-1) as Message, true);
        } catch (error) {
          // A later acknowledgement on this channel would cover these too.
          if (!ending.signal.aborted) onError(error);
          ending.abort();
        }
      });
      await this.declare(channel, delaySeconds);
      await channel.prefetch(limits.pageSize);
      await channel.consume(this.due, (message) => {
        // The broker sends null when the queue is deleted.
        if (!message) return ending.abort();
        arrived.push(message);
        settled = settleArrived();
      });
    };

    return keepSubscribed(this.amqp, subscribe, () => settled);
  }

  /** With all that waits in them. Gives false if the broker is away. A refusal would only be repeated. */
  async remove(onRefusal: (error: unknown) => void): Promise<boolean> {
    const deleteBoth = async (channel: Channel): Promise<void> => {
      for (const queue of [this.waiting, this.due]) await channel.deleteQueue(queue);
    };
    try {
      await this.amqp.run(() => onSpareChannel(this.amqp, deleteBoth));
    } catch (error) {
      if (error instanceof DependencyDown) return false;
      onRefusal(error);
    }
    return true;
  }
}
