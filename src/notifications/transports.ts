import type { AmqpConnection } from '../toolkit/amqp/amqp-connection.js';
import type { Subscription } from './subscriptions.js';
import type { Transport } from './transport.js';
import { WebhookTransport } from './webhooks/webhook-transport.js';

export type OpenTransport = (subscription: Subscription) => Transport | undefined;

/** The function gives nothing for a subscription that needs a broker, on a process that has none. */
export async function transportsOn(amqp: AmqpConnection | undefined): Promise<OpenTransport> {
  const onBroker = amqp && (await import('./amqp-transport.js'));
  return ({ settings, ...rest }) =>
    settings.transport === 'webhook'
      ? new WebhookTransport({ ...rest, settings })
      : amqp && onBroker && new onBroker.AmqpTransport({ ...rest, settings }, amqp);
}
