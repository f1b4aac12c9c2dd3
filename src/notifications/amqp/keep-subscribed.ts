import { once } from 'node:events';
import type { Channel } from 'amqplib';
import type { AmqpConnection } from '../../toolkit/amqp/amqp-connection.js';
import { closeBriefly } from '../../toolkit/amqp/amqp-link.js';
import { type Repeating, repeat } from '../../toolkit/repeat.js';

/** RabbitMQ 3.10 needs a moment to cancel the consumers of a deleted queue, before it is declared again. */
const resubscribeMs = 500;

/**
 * Runs `subscribe` on a new channel whenever the last one is lost or `ending` is aborted, until stopped. Each channel
 * stays open for acknowledgements until `finish` resolves.
 */
export function keepSubscribed(
  amqp: AmqpConnection,
  subscribe: (channel: Channel, ending: AbortController) => Promise<void>,
  finish: () => Promise<unknown>,
): Repeating {
  async function useOneChannel(stopping: AbortSignal): Promise<void> {
    const ending = new AbortController();
    const end = (): void => ending.abort();
    const ended = once(ending.signal, 'abort');
    stopping.addEventListener('abort', end);
    const opening = amqp.openChannel();
    opening.then((channel) => subscribe(channel.on('close', end), ending)).catch(end);
    await ended;
    stopping.removeEventListener('abort', end);
    await finish();
    await closeBriefly({ close: async () => (await opening).close() });
  }
  return repeat(resubscribeMs, useOneChannel, () => {});
}
