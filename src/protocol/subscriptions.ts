import { z } from 'zod';
import { eventType, eventTypes } from './events.js';
import { limits } from './limits.js';
import { pageQuery } from './pages.js';
import { listOf, name, opaque, orderId, text, timestamp, webUrl } from './values.js';

const common = {
  description: text(limits.titleLength).nullable().describe('A note for yourself.'),
  types: listOf(eventType, 1, eventTypes.length).nullable().describe('The event types to send. All by default.'),
  campaignIds: listOf(name, 1, limits.subscriptionCampaigns)
    .nullable()
    .describe('The campaigns whose events to send. All by default.'),
  paused: z.boolean().describe('Sends nothing. Events wait, and are sent when it is resumed. False by default.'),
};

const ofWebhook = {
  url: webUrl.describe(
    'An `http` or `https` URL. A user and password in it are sent as Basic authentication. Answers show the ' +
      'password as `***`. An edit that sends `***` back for the same origin and user keeps the password. ' +
      "Private and loopback addresses are allowed. Link-local addresses and clouds' metadata services are " +
      'refused, also when a name resolves to one. Redirects are not followed.',
  ),
  batchSize: z
    .int()
    .min(1)
    .max(limits.pageSize)
    .nullable()
    .describe(
      'If set, each call carries `{ "events": [...] }`, with up to this many events. `webhook-id` then names ' +
        'the batch, and an event may come again in another batch. If a batch fails, each of its events is tried ' +
        'again alone, so only a bad one goes on failing.',
    ),
  concurrency: z
    .int()
    .min(1)
    .max(256)
    .describe(
      'Calls in flight at once. 16 by default. A call that hangs takes one place until its time-out, and ' +
        'retries get only half of the places. With 1, later events wait for that time-out.',
    ),
  timeoutSeconds: z.int().min(1).max(60).describe('For a whole call. 15 by default.'),
};

const ofAmqp = {
  exchange: z
    .string()
    .regex(/^[\w.:-]{1,200}$/, 'must be 1 to 200 letters, digits, "_", ".", ":" or "-"')
    .describe(
      'A missing exchange is declared as durable. One that exists is used as it is, whatever its durability and ' +
        'arguments, and permission to write to it is enough.',
    ),
  exchangeType: z
    .enum(['direct', 'fanout', 'topic', 'headers'])
    .describe(
      'If the exchange exists with another type, each delivery fails. If Onrush may only write to the exchange, ' +
        'its type is not checked.',
    ),
  delaySeconds: z
    .int()
    .min(0)
    .max(limits.delaySeconds)
    .describe(
      'Publishes each event this much later. The delay starts when the event reaches the broker, so a backlog ' +
        'or a pause adds to it.\n\n' +
        'Events wait in the quorum queue `onrush-….events.{id}.waiting`, which dead-letters into ' +
        '`onrush-….events.{id}.due`. Onrush publishes them from there, and an unroutable one is a failed ' +
        'delivery. This needs RabbitMQ 3.10 or later. It also needs permission to configure, read and write those ' +
        'queues, and to write to the default exchange.\n\n' +
        'While events wait, they are as durable as the broker, and do not count in `backlog`. After a restart, ' +
        'RabbitMQ may hold back those that are due for three minutes, its ' +
        '`dead_letter_worker_publisher_confirm_timeout`.',
    ),
};

const webhook = z.strictObject({ transport: z.literal('webhook'), ...common, ...ofWebhook });
const amqp = z.strictObject({ transport: z.literal('amqp'), ...common, ...ofAmqp });

export const newSubscription = z.discriminatedUnion('transport', [
  webhook.partial().required({ transport: true, url: true }).meta({ title: 'Webhook' }),
  amqp.partial().required({ transport: true, exchange: true, exchangeType: true }).meta({ title: 'AMQP' }),
]);

export const subscriptionEdit = z.strictObject({ ...common, ...ofWebhook }).partial();

export const secretRotation = z.strictObject({
  overlapSeconds: z
    .int()
    .min(0)
    .max(limits.delaySeconds)
    .default(86_400)
    .describe('For this long, calls are signed with the old secret too.'),
});

const health = z.object({
  lastSuccessAt: timestamp.nullable().describe('When the receiver last took an event.'),
  waitingSince: timestamp.nullable().describe('The time of the oldest event in its `backlog`.'),
  failingSince: timestamp.nullable().describe('When its oldest delivery that is still being tried first failed.'),
  hasDeadDeliveries: z.boolean().describe('Whether Onrush has given up on any of its failed deliveries.'),
  unknownCampaignIds: z.array(z.string()).describe('Those of its `campaignIds` that name no campaign.'),
});

const standing = {
  id: z.string(),
  version: z.int(),
  createdAt: timestamp,
  backlog: z
    .int()
    .describe(
      'Events of any type that it has not reached yet. After an edit, or when another process takes over, it ' +
        'counts from where delivery starts again.',
    ),
  health: health.optional().describe('Given when it is read or listed.'),
};

// Answers repeat what was checked on the way in.
const shown = {
  ...standing,
  ...common,
  types: z.array(eventType).nullable(),
  campaignIds: z.array(z.string()).nullable(),
};

export const subscription = z
  .discriminatedUnion('transport', [
    z.object({
      transport: z.literal('webhook'),
      ...shown,
      ...ofWebhook,
      url: z.string().describe('A password in it is shown as `***`.'),
      secret: z.string().optional().describe('Given only when it is made or rotated.'),
    }),
    z.object({ transport: z.literal('amqp'), ...shown, ...ofAmqp }),
  ])
  .meta({ id: 'Subscription' });

const deliveryState = z.enum(['retrying', 'dead']);

export const delivery = z
  .object({
    id: z.string(),
    subscriptionId: z.string(),
    eventId: z.string(),
    eventType,
    orderId: z.string().nullable().describe('Of an event about an order, or about its refund.'),
    buyerId: z.string().nullable().describe("The order's buyer, or the refund's payee."),
    paused: z.boolean().describe('Its subscription is paused, so it is not tried until that goes on.'),
    state: deliveryState.describe(
      'A delivery is `dead` after three days of failures, and is then kept for 30 days more.',
    ),
    attempts: z.int(),
    error: z.string().describe('What went wrong at the last attempt.'),
    status: z.int().nullable().describe("The receiver's HTTP status, if it answered."),
    answer: z
      .string()
      .nullable()
      .describe("The start of the receiver's answer. Onrush reads 2 KiB at most. Escape this text before you show it."),
    createdAt: timestamp,
    lastAttemptAt: timestamp,
    nextAttemptAt: timestamp.nullable(),
  })
  .meta({
    id: 'Delivery',
    description:
      'An event that a subscriber has failed to take. It is removed once the subscriber takes it.\n\n' +
      'It is tried again after a second, and then after twice as long each time, up to six hours, with 20% ' +
      'jitter. If the failure had `Retry-After`, the event is not tried sooner than that, up to six hours. If ' +
      "that came with 429, 502, 503 or 504, the subscription's other events wait too, for a minute at most.\n\n" +
      'A receiver counts as away when 20 events in a row get no answer, or one of those four statuses. Onrush ' +
      'then slows to one call in two seconds. If it cannot connect, the other events wait in the feed. If it ' +
      'can, each failure also stores up to 1,000 events of that type as failed deliveries, so that other types ' +
      'get their turn. At the first other answer, Onrush sends them all.',
  });

export const deliveryQuery = pageQuery.extend({
  subscriptionId: name.optional(),
  state: deliveryState.optional(),
  orderId: orderId.optional(),
  eventId: opaque.optional(),
});

export const deliveriesReplayed = z.object({
  replayed: z.int().describe('How many are now due to be tried.'),
  paused: z.literal(true).optional().describe('They wait until the subscription goes on.'),
});

export type WebhookSettings = z.output<typeof webhook>;
export type AmqpSettings = z.output<typeof amqp>;
export type NewSubscription = z.output<typeof newSubscription>;
export type SubscriptionEdit = z.output<typeof subscriptionEdit>;
export type SubscriptionView = z.infer<typeof subscription>;
export type SubscriptionHealth = z.infer<typeof health>;
export type DeliveryView = z.infer<typeof delivery>;
export type DeliveryQuery = z.output<typeof deliveryQuery>;
