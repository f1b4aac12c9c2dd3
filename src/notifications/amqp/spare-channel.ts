import type { Channel } from 'amqplib';
import type { AmqpConnection } from '../../toolkit/amqp/amqp-connection.js';
import { closeBriefly } from '../../toolkit/amqp/amqp-link.js';

/** The broker closes a channel on which it refuses something. This one is not missed. */
export async function onSpareChannel(
  amqp: AmqpConnection,
  work: (channel: Channel) => Promise<unknown>,
): Promise<void> {
  const channel = await amqp.openChannel();
  await work(channel).finally(() => closeBriefly(channel));
}
