import type { AmqpConnection } from '../toolkit/amqp/amqp-connection.js';
import { campaignKinds } from './amqp/campaign-kinds.js';
import type { FailedDeliveries } from './failed-deliveries.js';
import type { Subscription } from './subscriptions.js';
import { type Transport, unanswered } from './transport.js';
import { WebhookTransport } from './webhooks/webhook-transport.js';

export interface Transports {
  open(subscription: Subscription): Transport;
  /** Of a deleted subscription. Gives false if the broker cannot be asked now. */
  removeQueues(subscriptionId: string): Promise<boolean>;
}

const noBroker = unanswered('The process that delivers events has no ONRUSH_AMQP_URL', true);

/** The operator finds the reason among the failed deliveries. After the first few, events wait in the feed. */
const withoutBroker: Transport = {
  concurrency: 1,
  ordered: true,
  pack: (events) => events.map((event) => [event]),
  send: async () => [noBroker],
  resend: async () => noBroker,
  close: async () => {},
};

export async function transportsOn(
  amqp: AmqpConnection | undefined,
  failures: FailedDeliveries,
  onError: (error: unknown) => void,
): Promise<Transports> {
  const kindsOf = campaignKinds(failures.database);
  const broker = amqp && {
    services: { amqp, kindsOf, failures, onError },
    ...(await import('./amqp/amqp-transport.js')),
    ...(await import('./amqp/delay-queues.js')),
  };
  return {
    open({ settings, ...rest }) {
      if (settings.transport === 'webhook') return new WebhookTransport({ ...rest, settings });
      if (broker) return new broker.AmqpTransport({ ...rest, settings }, broker.services);
      onError(new Error(`Subscription ${rest.id} cannot be served. ${noBroker.error}.`));
      return withoutBroker;
    },
    removeQueues: async (id) => (broker ? new broker.DelayQueues(broker.services.amqp, id).remove(onError) : false),
  };
}
