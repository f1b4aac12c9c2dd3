import { setTimeout as sleep } from 'node:timers/promises';
import type { Channel, Message } from 'amqplib';
import type { AmqpConnection } from '../amqp/amqp-connection.js';
import { keepSubscribed } from '../amqp/keep-subscribed.js';
import type { Repeating } from '../repeat.js';
import { type Handling, retryUntilDone, type Verdict } from './handling.js';
import type { RabbitmqLayout } from './rabbitmq-layout.js';

/** Puts a copy of the message, with these headers, on a queue. */
export type Copy = (message: Message, queue: string, headers?: object) => Promise<void>;

/** How many messages it holds from the head of each retry queue. */
const retryPrefetch = 32;

/**
 * Consumes until stopped, on a new channel whenever it loses one. A message that moves to another queue is
 * acknowledged only after its copy is confirmed.
 *
 * It also moves retries back when they are due. The broker's own dead-lettering could do that, but when it meets a
 * full or absent queue it either drops the message or tries again minutes later.
 */
export function consumeRabbitmq(
  amqp: AmqpConnection,
  layout: RabbitmqLayout,
  handling: Handling,
  copy: Copy,
): Repeating {
  async function subscribe(channel: Channel, ending: AbortController): Promise<void> {
    const { signal } = ending;

    async function listen(queue: string, prefetch: number, receive: (message: Message) => Promise<void>) {
      await channel.prefetch(prefetch);
      const { consumerTag } = await channel.consume(queue, (message) => {
        // The broker sends null when the queue is deleted. What is not acknowledged goes back as the channel closes.
        if (message) receive(message).catch(() => {});
        else ending.abort();
      });
      signal.addEventListener('abort', () => channel.cancel(consumerTag).catch(() => {}));
    }

    async function move(message: Message, queue: string, headers: object): Promise<void> {
      await retryUntilDone(() => copy(message, queue, headers), signal);
      channel.ack(message);
    }

    async function settle(message: Message, verdict: Verdict): Promise<void> {
      if (verdict.kind === 'done') channel.ack(message);
      else if (verdict.kind === 'release') channel.nack(message);
      else if (verdict.kind === 'retry') {
        const { attempts, delayMs } = verdict;
        await move(message, layout.retry(delayMs), { attempts, dueAt: Date.now() + delayMs });
      } else {
        const { attempts, error, failedAt } = verdict;
        await move(message, layout.dead, { attempts, error, failedAt });
      }
    }

    await layout.declareAll(channel);
    await listen(layout.ready, handling.consumer.prefetch, async (message) => {
      // Handlers that began on a lost channel may still be running.
      while (handling.room === 0) await handling.untilOneEnds();
      if (signal.aborted) return;
      const attempts = message.properties.headers?.attempts ?? 0;
      handling.start(message.content.toString(), attempts, (verdict) => settle(message, verdict));
    });
    for (const delayMs of layout.delaysMs) {
      await listen(layout.retry(delayMs), retryPrefetch, async (message) => {
        const { attempts, dueAt = 0 } = message.properties.headers ?? {};
        // `dueAt` may come from another machine's clock.
        await sleep(Math.min(Math.max(dueAt - Date.now(), 0), delayMs), undefined, { signal });
        await move(message, layout.ready, { attempts });
      });
    }
  }

  const subscribing = keepSubscribed(amqp, subscribe, async ({ aborted }) => aborted && handling.stop());
  return {
    async stop() {
      await Promise.all([subscribing.stop(), handling.stop()]);
    },
  };
}
