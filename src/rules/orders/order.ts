import { type RowOf, typed } from '../../database/table.js';
import type { OrderState, OrderView } from '../../protocol/orders.js';
import type { Refusal } from '../../protocol/problems.js';
import { toTimestamp, toTimestampOrNull } from '../../protocol/time.js';
import type { Metadata } from '../../protocol/values.js';
import type { Book } from '../book.js';
import { defineLookup, defineRecord } from '../records/record-type.js';

/** It parts a buyer's orders in their index, so that a claim reads only those that bear on it. */
export const lapse = {
  no: 0,
  /** Cancelled or expired, and so counted towards `maxUnpaidHolds`. */
  yes: 1,
  /** A refused ticket. A buyer may have any number of them. */
  neverWon: 2,
} as const;

export const orders = defineRecord(
  'onrush_orders',
  {
    id: 'key',
    campaignId: 'key',
    buyerId: 'key',
    /** Empty if the campaign's one item has no name. */
    sku: 'key',
    quantity: 'integer',
    amount: 'integer',
    currency: 'key',
    state: typed<OrderState>('key'),
    version: 'integer',
    createdAt: 'integer',
    expiresAt: 'integer?',
    /** When the hold is released: `expiresAt` plus the grace. Null unless the order is held. */
    dueAt: 'integer?',
    lapsed: typed<(typeof lapse)[keyof typeof lapse]>('integer'),
    /** Refunded, with all of its units put back on sale. */
    restocked: 'flag',
    /** Spares the first payment a look for earlier ones. */
    hasPayments: 'flag',
    teamId: 'key?',
    waveId: 'key?',
    /** The keyed hashes that it counts under, besides its buyer. */
    identities: typed<string[] | null>('json'),
    channel: 'key?',
    metadata: typed<Metadata | null>('json'),
    idempotencyKey: 'key?',
    fingerprint: 'key?',
    /** Of the payment that paid it, or of the payout that settled it. */
    reference: 'key?',
    paymentChannel: 'key?',
    paidAt: 'integer?',
    confirmedAt: 'integer?',
    closedAt: 'integer?',
    /** Kept when late money revives it. */
    expiredAt: 'integer?',
    /** The sums of its refunds in each state. Null until it has one, so that a claim need not write them. */
    refundsDue: 'integer?',
    refundsCompleted: 'integer?',
    /** What its payment took, if that is not its amount. */
    charged: 'integer?',
    /** What has been refunded of its units and of that payment. Null until then, likewise. */
    refundedQuantity: 'integer?',
    refundedAmount: 'integer?',
    /** The refunded units that went back on sale, unless all did. */
    restockedQuantity: 'integer?',
    /** Why a ticket was refused. */
    refusal: typed<Pick<Refusal, 'code' | 'detail' | 'particulars'> | null>('json'),
  },
  {
    key: ['id'],
    campaign: 'campaignId',
    deadline: 'dueAt',
    buyer: 'buyerId',
    personal: ['identities', 'metadata', 'idempotencyKey', 'fingerprint'],
  },
);

export type Order = RowOf<typeof orders>;

export const orderById = defineLookup(orders, { by: ['id'] });

/** What never changes about an order, found before the lock so that one round of loading is enough. */
export type OrderAddress = Pick<Order, 'id' | 'campaignId' | 'buyerId' | 'teamId'>;

type Essentials = Pick<Order, 'id' | 'buyerId' | 'sku' | 'quantity' | 'amount' | 'state'>;

export const makeOrder = (book: Book, { id, buyerId, sku, quantity, amount, state }: Essentials): Order => ({
  id,
  campaignId: book.campaign.id,
  buyerId,
  sku,
  quantity,
  amount,
  currency: book.campaign.terms.currency,
  state,
  version: 1,
  createdAt: book.now,
  expiresAt: null,
  dueAt: null,
  lapsed: state === 'refused' ? lapse.neverWon : lapse.no,
  restocked: false,
  hasPayments: false,
  teamId: null,
  waveId: null,
  identities: null,
  channel: null,
  metadata: null,
  idempotencyKey: null,
  fingerprint: null,
  reference: null,
  paymentChannel: null,
  paidAt: null,
  confirmedAt: null,
  closedAt: null,
  expiredAt: null,
  refundsDue: null,
  refundsCompleted: null,
  charged: null,
  refundedQuantity: null,
  refundedAmount: null,
  restockedQuantity: null,
  refusal: null,
});

/** A hold whose time is up. It expires before any command sees it. */
export const isOverdue = ({ dueAt }: Order, now: number): boolean => dueAt !== null && dueAt <= now;

/** Money for it would be late. */
export const hasExpired = (order: Order, now: number): boolean => order.state === 'expired' || isOverdue(order, now);

/** Such an order counts towards its buyer's limit. */
export const isActive = ({ state }: Order): boolean => state === 'held' || state === 'paid';

/** Some of an order's units, and some of what its payment took. Either may be 0. */
export interface Portion {
  quantity: number;
  amount: number;
}

/** The units that have not been refunded. */
export const unitsLeft = (order: Order): number => order.quantity - (order.refundedQuantity ?? 0);

/** Of a payment, or of an order that has been paid. */
export const chargeOf = ({ charged, amount }: { charged?: number | null; amount: number }): number => charged ?? amount;

/** What has not been refunded of the payment that paid the order. */
export const chargeLeft = (order: Order): number => chargeOf(order) - (order.refundedAmount ?? 0);

export function orderView(order: Order): OrderView {
  const view: OrderView = {
    id: order.id,
    campaignId: order.campaignId,
    buyerId: order.buyerId,
    sku: order.sku || null,
    quantity: order.quantity,
    amount: order.amount,
    currency: order.currency,
    state: order.state,
    version: order.version,
    createdAt: toTimestamp(order.createdAt),
    expiresAt: toTimestampOrNull(order.expiresAt),
    teamId: order.teamId,
  };
  if (order.waveId !== null) view.waveId = order.waveId;
  if (order.channel !== null) view.channel = order.channel;
  if (order.metadata !== null) view.metadata = order.metadata;
  if (order.reference !== null) view.reference = order.reference;
  if (order.paidAt !== null) {
    view.paidAt = toTimestamp(order.paidAt);
    view.charged = chargeOf(order);
    view.refundedQuantity = order.refundedQuantity ?? 0;
    view.refundedAmount = order.refundedAmount ?? 0;
  }
  if (order.confirmedAt !== null) view.confirmedAt = toTimestamp(order.confirmedAt);
  if (order.closedAt !== null) view.closedAt = toTimestamp(order.closedAt);
  if (order.expiredAt !== null) view.expiredAt = toTimestamp(order.expiredAt);
  if (order.refundsDue) view.refundsDue = order.refundsDue;
  if (order.refundsCompleted) view.refundsCompleted = order.refundsCompleted;
  if (order.refusal !== null) {
    const { code, detail, particulars } = order.refusal;
    const { orderIds, nextWaveAt } = particulars ?? {};
    Object.assign(view, { code, detail }, orderIds && { orderIds }, nextWaveAt && { nextWaveAt });
  }
  return view;
}
