import { defineTable } from '../database/table.js';
import type { Campaign } from '../rules/campaigns/campaign.js';
import type { Item } from '../rules/campaigns/item.js';
import type { RequestKey } from '../rules/campaigns/request-key.js';
import type { Team } from '../rules/group-buy/team.js';
import type { Order } from '../rules/orders/order.js';
import type { Payment } from '../rules/orders/payment.js';
import type { Refund } from '../rules/orders/refund.js';
import { toleratingDamage } from './damaged-campaign.js';

export const campaigns = toleratingDamage(
  defineTable<Campaign>('onrush_campaigns', {
    id: 'key',
    sortKey: 'key',
    kind: 'key',
    version: 'integer',
    createdAt: 'integer',
    startsAt: 'integer',
    endsAt: 'integer',
    paused: 'flag',
    listed: 'flag',
    ended: 'flag',
    voidedAt: 'integer',
    refundPaid: 'flag',
    voidCursor: 'key',
    highestLimit: 'integer',
    dueAt: 'integer',
    terms: 'json',
  }),
);

export const items = defineTable<Item>('onrush_items', {
  campaignId: 'key',
  sku: 'key',
  place: 'integer',
  title: 'text',
  price: 'integer',
  listPrice: 'integer',
  stock: 'integer',
  held: 'integer',
  sold: 'integer',
  wonOrders: 'integer',
  paidOrders: 'integer',
  revenue: 'integer',
  fund: 'integer',
  awarded: 'integer',
  returned: 'integer',
  bestAmount: 'integer',
  bestOrderId: 'key',
});

export const orders = defineTable<Order>('onrush_orders', {
  id: 'key',
  campaignId: 'key',
  buyerId: 'key',
  sku: 'key',
  quantity: 'integer',
  amount: 'integer',
  currency: 'key',
  state: 'key',
  version: 'integer',
  createdAt: 'integer',
  expiresAt: 'integer',
  dueAt: 'integer',
  lapsed: 'integer',
  restocked: 'flag',
  hasPayments: 'flag',
  teamId: 'key',
  channel: 'key',
  metadata: 'json',
  idempotencyKey: 'key',
  fingerprint: 'key',
  reference: 'key',
  paymentChannel: 'key',
  paidAt: 'integer',
  confirmedAt: 'integer',
  closedAt: 'integer',
  refusal: 'json',
});

export const teams = defineTable<Team>('onrush_teams', {
  id: 'key',
  campaignId: 'key',
  state: 'key',
  version: 'integer',
  size: 'integer',
  held: 'integer',
  paid: 'integer',
  isPrivate: 'flag',
  listed: 'flag',
  leaderId: 'key',
  createdAt: 'integer',
  expiresAt: 'integer',
  dueAt: 'integer',
  closedAt: 'integer',
});

export const payments = defineTable<Payment>('onrush_payments', {
  id: 'key',
  campaignId: 'key',
  orderId: 'key',
  buyerId: 'key',
  reference: 'key',
  channel: 'key',
  amount: 'integer',
  currency: 'key',
  outcome: 'key',
  paidAt: 'integer',
  createdAt: 'integer',
});

export const refunds = defineTable<Refund>('onrush_refunds', {
  id: 'key',
  campaignId: 'key',
  orderId: 'key',
  payeeId: 'key',
  paymentReference: 'key',
  channel: 'key',
  amount: 'integer',
  currency: 'key',
  reason: 'key',
  state: 'key',
  version: 'integer',
  reference: 'key',
  createdAt: 'integer',
  completedAt: 'integer',
});

export const requestKeys = defineTable<RequestKey>('onrush_request_keys', {
  scope: 'key',
  idempotencyKey: 'key',
  fingerprint: 'key',
});
