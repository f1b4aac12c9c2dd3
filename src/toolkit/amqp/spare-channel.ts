import type { Channel } from 'amqplib';
import type { AmqpConnection } from './amqp-connection.js';
import { closeBriefly } from './amqp-link.js';

/** The broker closes a channel on which it refuses something. This one is not missed. */
export async function onSpareChannel(
  amqp: AmqpConnection,
  work: (channel: Channel) => Promise<unknown>,
): Promise<void> {
  const channel = await amqp.openChannel();
  await work(channel).finally(() => closeBriefly(channel));
}
