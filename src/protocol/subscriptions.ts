import { z } from 'zod';
import { eventType, eventTypes } from './events.js';
import { limits } from './limits.js';
import { pageQuery } from './pages.js';
import { listOf, name, opaque, orderId, text, timestamp, webUrl } from './values.js';

const common = {
  description: text(limits.titleLength).nullable(),
  types: listOf(eventType, 1, eventTypes.length).nullable().describe('All by default.'),
  campaignIds: listOf(name, 1, limits.subscriptionCampaigns).nullable().describe('All by default.'),
  paused: z.boolean().describe('Events wait in the ledger meanwhile.'),
};

const ofWebhook = {
  url: webUrl,
  batchSize: z
    .int()
    .min(1)
    .max(limits.pageSize)
    .nullable()
    .describe('If set, each call carries `{ "events": [...] }`, with up to this many.'),
  concurrency: z.int().min(1).max(256).describe('Calls in flight at once. 16 by default.'),
  timeoutSeconds: z.int().min(1).max(60).describe('For a whole call. 15 by default.'),
};

const ofAmqp = {
  exchange: z.string().regex(/^[\w.:-]{1,200}$/, 'must be 1 to 200 letters, digits, "_", ".", ":" or "-"'),
  exchangeType: z.enum(['direct', 'fanout', 'topic', 'headers']),
  delaySeconds: z.int().min(0).max(limits.delaySeconds).describe('Publishes each event this much later.'),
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
  hasDeadDeliveries: z.boolean(),
  unknownCampaignIds: z.array(z.string()).describe('Those of its `campaignIds` that name no campaign.'),
});

const standing = {
  id: z.string(),
  version: z.int(),
  createdAt: timestamp,
  backlog: z.int().describe('Events of any type that it has not come to yet.'),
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
    state: deliveryState,
    attempts: z.int(),
    error: z.string().describe('What went wrong at the last attempt.'),
    status: z.int().nullable().describe("The receiver's HTTP status, if it answered."),
    answer: z.string().nullable().describe("The start of the receiver's answer."),
    createdAt: timestamp,
    lastAttemptAt: timestamp,
    nextAttemptAt: timestamp.nullable(),
  })
  .meta({ id: 'Delivery', description: 'An event that a subscriber has failed to take. It goes once it is taken.' });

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
