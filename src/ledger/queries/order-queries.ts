import { type Listing, type Page, readPage, unindexed } from '../../database/page-of-rows.js';
import { readSparsePage, type SparseListing } from '../../database/sparse-page.js';
import { select } from '../../database/table.js';
import type { PaymentQuery, PaymentView, RefundQuery, RefundView } from '../../protocol/money.js';
import type { OrderQuery, OrderView, OrderWithMoney } from '../../protocol/orders.js';
import { orderView } from '../../rules/orders/order.js';
import { paymentView } from '../../rules/orders/payment.js';
import { refundView } from '../../rules/orders/refund.js';
import { notRehearsed, ofRealCampaigns } from '../rehearsals/not-rehearsed.js';
import type { Store } from '../store.js';
import { orders, payments, refunds } from '../tables.js';

export async function readOrderWithMoney(
  { database, lookups }: Store,
  id: string,
): Promise<OrderWithMoney | undefined> {
  const ofOrder = `WHERE order_id = ? ORDER BY ${unindexed('id')}`;
  const [[order], paid, owed] = await database.read([
    lookups.orders([[id]]),
    select(payments, ofOrder, id),
    select(refunds, ofOrder, id),
  ]);
  return order && { ...orderView(order), payments: paid.map(paymentView), refunds: owed.map(refundView) };
}

/**
 * An index of holds in the order of the page would be paid for by every claim. That of deadlines cannot stand in for
 * it: once `payWithinSeconds` has been shortened, the oldest hold may be the last to fall due.
 */
function listHolds({ database }: Store, query: OrderQuery): Promise<Page<OrderView>> {
  if (query.campaignId === undefined && !database.dialect.hasPartialIndexes) {
    const byState: Listing = { filters: [{ column: 'state', value: 'held', finds: 'many' }] };
    return readPage(database, orders, query, ofRealCampaigns(byState), orderView);
  }
  const ofCampaign = { column: 'campaign_id', value: query.campaignId };
  const listing: SparseListing = {
    among: [{ ...ofCampaign, finds: 'many' }],
    matches: [{ sql: `${unindexed('state')} = 'held'` }, { sql: notRehearsed('campaign_id') }],
    sorted: ofRealCampaigns({
      filters: [
        { ...ofCampaign, finds: 'few' },
        { column: 'state', value: 'held', finds: 'few' },
      ],
      conditions: [{ sql: 'due_at > 0' }],
      // MySQL would rather read every order of the campaign.
      index: { name: 'by_campaign_state', between: [] },
    }),
  };
  return readSparsePage(database, orders, query, listing, orderView);
}

const isByState = ({ state, teamId, buyerId }: OrderQuery): boolean =>
  state !== undefined && teamId === undefined && buyerId === undefined;

/** For every query but one for holds alone. */
export function orderListing(query: OrderQuery): Listing {
  const { teamId, buyerId, campaignId, state } = query;
  return ofRealCampaigns({
    filters: [
      { column: 'team_id', value: teamId, finds: 'few' },
      { column: 'buyer_id', value: buyerId, finds: 'few' },
      {
        column: 'campaign_id',
        value: campaignId,
        finds: 'many',
        narrower: { name: 'by_campaign_state', between: ['due_at', 'state'] },
      },
      { column: 'state', value: state, finds: 'many' },
    ],
    // Only a hold has a deadline. Saying so lets the partial indexes be used.
    conditions: isByState(query)
      ? [{ sql: campaignId === undefined ? 'due_at IS NULL' : "due_at IS NULL AND state <> 'held'" }]
      : [],
  });
}

export const listOrders = (store: Store, query: OrderQuery): Promise<Page<OrderView>> =>
  isByState(query) && query.state === 'held'
    ? listHolds(store, query)
    : readPage(store.database, orders, query, orderListing(query), orderView);

export function listPayments({ database }: Store, query: PaymentQuery): Promise<Page<PaymentView>> {
  const { orderId, reference, buyerId, campaignId } = query;
  const ofBuyer = `order_id IN (SELECT id FROM ${orders.name} WHERE buyer_id = ?)`;
  const listing: Listing = {
    filters: [
      { column: 'order_id', value: orderId, finds: 'few' },
      { column: 'reference', value: reference, finds: 'few' },
      { column: 'campaign_id', value: campaignId, finds: 'many' },
    ],
    conditions: buyerId === undefined ? [] : [{ sql: ofBuyer, params: [buyerId], finds: 'few' }],
  };
  return readPage(database, payments, query, listing, paymentView);
}

export function listRefunds({ database }: Store, query: RefundQuery): Promise<Page<RefundView>> {
  const listing: Listing = {
    filters: [
      {
        column: 'campaign_id',
        value: query.campaignId,
        finds: 'many',
        narrower: { name: 'by_campaign_state', between: ['state'] },
      },
      { column: 'state', value: query.state, finds: 'many' },
    ],
  };
  return readPage(database, refunds, query, ofRealCampaigns(listing), refundView);
}
