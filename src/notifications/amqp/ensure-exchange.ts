import type { Channel } from 'amqplib';
import type { AmqpSettings } from '../../protocol/subscriptions.js';
import type { AmqpConnection } from '../../toolkit/amqp/amqp-connection.js';
import { accessRefused, preconditionFailed } from '../../toolkit/amqp/reply-codes.js';
import { onSpareChannel } from '../../toolkit/amqp/spare-channel.js';

/**
 * Takes the shop's exchange as it is, unless it is of another type, and declares a missing one. AMQP cannot ask for an
 * exchange's type. But a declaration that differs is refused with the first difference, and the type comes first.
 *
 * If it fails, it does so on `channel`, which closes. So the next message tries again, on a new one.
 */
export async function ensureExchange(amqp: AmqpConnection, channel: Channel, settings: AmqpSettings): Promise<void> {
  const declare = (on: Channel) => on.assertExchange(settings.exchange, settings.exchangeType, { durable: true });
  await onSpareChannel(amqp, declare).catch(({ code, message }) =>
    code === accessRefused || (code === preconditionFailed && !message.includes("arg 'type'"))
      ? channel.checkExchange(settings.exchange)
      : declare(channel),
  );
}
