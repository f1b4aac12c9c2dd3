import { once, setMaxListeners } from 'node:events';
import type { Channel } from 'amqplib';
import { type Repeating, repeat } from '../repeat.js';
import type { AmqpConnection } from './amqp-connection.js';
import { closeBriefly } from './amqp-link.js';
import { redeclareAfterMs } from './quorum-queues.js';

/**
 * Runs `subscribe` on a new channel whenever the last one is lost or `ending` is aborted, until stopped. Each channel
 * stays open for acknowledgements until `finish` resolves.
 */
export function keepSubscribed(
  amqp: AmqpConnection,
  subscribe: (channel: Channel, ending: AbortController) => Promise<void>,
  finish: (stopping: AbortSignal) => Promise<unknown>,
): Repeating {
  async function useOneChannel(stopping: AbortSignal): Promise<void> {
    const ending = new AbortController();
    const end = (): void => ending.abort();
    const ended = once(ending.signal, 'abort');
    setMaxListeners(0, ending.signal);
    stopping.addEventListener('abort', end);
    const opening = amqp.openChannel();
    opening.then((channel) => subscribe(channel.on('close', end), ending)).catch(end);
    await ended;
    stopping.removeEventListener('abort', end);
    await finish(stopping);
    await closeBriefly({ close: async () => (await opening).close() });
  }
  return repeat(redeclareAfterMs, useOneChannel, () => {});
}
