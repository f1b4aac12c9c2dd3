import type { Database } from '../../database/database.js';
import { type Index, type Listing, type Page, pageAmong } from '../../database/page-of-rows.js';
import { oldestFirst } from '../../database/sortable-ids.js';
import { readSparsePage } from '../../database/sparse-page.js';
import { selectText } from '../../database/table.js';
import type { PaymentQuery, PaymentView, RefundQuery, RefundView } from '../../protocol/money.js';
import type { OrderQuery, OrderView } from '../../protocol/orders.js';
import { items } from '../../rules/campaigns/item.js';
import { erasedIdOf } from '../../rules/orders/erased-ticket.js';
import { orderById, orders, orderView } from '../../rules/orders/order.js';
import { payments, paymentsOfOrder, paymentView } from '../../rules/orders/payment.js';
import { refunds, refundsOfOrder, refundView } from '../../rules/orders/refund.js';
import { groupBy } from '../../toolkit/group-by.js';
import { findRows } from '../find-rows.js';
import { listRecords, ofRealCampaigns } from './list-records.js';
import { createPagesOfBuyer } from './pages-of-buyer.js';
import { listByTimePaid } from './payments-by-time.js';

const byCampaign: Index = { lead: 'campaign_id' };
const byState: Index = { lead: 'state' };
const byCampaignAndState: Index = { lead: 'campaign_id', name: 'by_campaign_state', between: ['state'] };

const byOrder = <Row extends { id: string; orderId: string | null }>(rows: Row[]) =>
  groupBy(rows.sort(oldestFirst), ({ orderId }) => orderId);

/** A ticket's order has another id once its buyer has been erased. For the shop alone, as no signature is checked. */
export async function presentIdOf(database: Database, id: string): Promise<string> {
  if (!id.includes('.')) return id;
  const [erased] = await database.query(
    'read',
    selectText(`SELECT id FROM ${orders.name} WHERE id = ?`, erasedIdOf(id)),
  );
  return erased ?? id;
}

/** From one snapshot. The ids must be distinct. */
export async function readOrdersWithMoney(database: Database, ids: string[]) {
  if (ids.length === 0) return [];
  const keys = ids.map((id) => [id]);
  const [found, allPaid, allOwed] = await database.read([
    findRows(database.dialect, orderById, keys),
    findRows(database.dialect, paymentsOfOrder, keys),
    findRows(database.dialect, refundsOfOrder, keys),
  ]);
  const [paid, owed] = [byOrder(allPaid), byOrder(allOwed)];
  return found.map((order) => ({
    ...orderView(order),
    payments: (paid.get(order.id) ?? []).map((payment) => paymentView(payment, owed.get(order.id))),
    refunds: (owed.get(order.id) ?? []).map(refundView),
  }));
}

/**
 * An index of holds in the order of the page would be paid for by every claim. That of deadlines cannot stand in for
 * it: once `payWithinSeconds` has been shortened, the oldest hold may be the last to fall due.
 */
function listHolds(database: Database, query: OrderQuery): Promise<Page<OrderView>> {
  const filters = { campaign_id: query.campaignId, sku: query.sku, state: 'held' };
  const isOfAll = query.campaignId === undefined;
  if (isOfAll && !database.dialect.hasPartialIndexes)
    return listRecords(database, orders, query, { filters, index: byState }, orderView);
  const walked = ofRealCampaigns(orders, { filters, index: isOfAll ? undefined : byCampaign });
  const sorted = ofRealCampaigns(orders, {
    filters,
    conditions: [{ sql: 'due_at > 0' }],
    // Without the name, MySQL would rather read every order of the campaign.
    index: { lead: isOfAll ? 'state' : 'campaign_id', name: 'by_campaign_state', findsFew: true },
  });
  return readSparsePage(database, orders, query, { walked, sorted }, orderView);
}

/** For every query but one for holds alone. */
export function orderListing({ teamId, buyerId, campaignId, sku, state }: OrderQuery): Listing {
  const filters = { team_id: teamId, buyer_id: buyerId, campaign_id: campaignId, sku, state };
  if (teamId !== undefined) return { filters, index: { lead: 'team_id', findsFew: true } };
  if (buyerId !== undefined) return { filters, index: { lead: 'buyer_id', findsFew: true } };
  if (state === undefined) return { filters, index: campaignId === undefined ? undefined : byCampaign };
  // Only a hold has a deadline. Saying so lets the partial indexes be used.
  if (campaignId === undefined) return { filters, index: byState, conditions: [{ sql: 'due_at IS NULL' }] };
  const index = { ...byCampaignAndState, between: ['due_at', 'state'] };
  return { filters, index, conditions: [{ sql: "due_at IS NULL AND state <> 'held'" }] };
}

function listByIndex(database: Database, query: OrderQuery): Promise<Page<OrderView>> {
  const isForHoldsAlone = query.state === 'held' && query.teamId === undefined && query.buyerId === undefined;
  return isForHoldsAlone
    ? listHolds(database, query)
    : listRecords(database, orders, query, orderListing(query), orderView);
}

/** An item that is in more campaigns than this is common enough to be met by walking all orders. */
const mostCampaignsOfSku = 50;

export function createOrdersOfBuyer(
  database: Database,
): (query: OrderQuery & { buyerId: string }) => Promise<Page<OrderView>> {
  const read = createPagesOfBuyer(database, orders, ['lapsed', 'idempotencyKey'], orderListing);
  return (query) => read(query, orderView);
}

/** An index of orders by SKU would be paid for by every claim. That of items leads to the campaigns, and theirs to the orders. */
export async function listOrders(database: Database, query: OrderQuery): Promise<Page<OrderView>> {
  const { sku, campaignId, buyerId, teamId, limit } = query;
  if (sku === undefined || (campaignId ?? buyerId ?? teamId) !== undefined) return listByIndex(database, query);
  const having = `SELECT campaign_id FROM ${items.name} WHERE sku = ? LIMIT ${mostCampaignsOfSku + 1}`;
  const campaignIds = await database.query('read', selectText(having, sku));
  if (campaignIds.length > mostCampaignsOfSku) return listByIndex(database, query);
  const pages: Page<OrderView>[] = [];
  for (const id of campaignIds) pages.push(await listByIndex(database, { ...query, campaignId: id }));
  const found = pageAmong(
    pages.flatMap(({ data }) => data),
    query,
  );
  const data = found.slice(0, limit);
  const hasMore = found.length > limit || pages.some(({ next }) => next !== null);
  return { data, next: hasMore ? (data.at(-1) as OrderView).id : null };
}

function paymentListing({ orderId, reference, buyerId, campaignId, channel }: PaymentQuery): Listing {
  const filters = { order_id: orderId, reference, campaign_id: campaignId, channel };
  if (buyerId !== undefined) {
    const ofBuyer = { sql: `order_id IN (SELECT id FROM ${orders.name} WHERE buyer_id = ?)`, params: [buyerId] };
    return { filters, conditions: [ofBuyer], index: { findsFew: true } };
  }
  if (orderId !== undefined) return { filters, index: { lead: 'order_id', findsFew: true } };
  if (reference !== undefined) return { filters, index: { lead: 'reference', findsFew: true } };
  if (campaignId !== undefined) return { filters, index: byCampaign };
  return { filters, index: channel === undefined ? undefined : { lead: 'channel' } };
}

export async function listPayments(database: Database, query: PaymentQuery): Promise<Page<PaymentView>> {
  const orderId = query.orderId && (await presentIdOf(database, query.orderId));
  const listing = paymentListing({ ...query, orderId });
  const { data, next } = await ((query.paidFrom ?? query.paidTo) === undefined
    ? listRecords(database, payments, query, listing, (row) => row)
    : listByTimePaid(database, query, ofRealCampaigns(payments, listing)));
  const keys = [...byOrder([...data]).keys()].map((id) => [id]);
  const owed = byOrder(
    keys.length > 0 ? await database.query('read', findRows(database.dialect, refundsOfOrder, keys)) : [],
  );
  return { data: data.map((payment) => paymentView(payment, owed.get(payment.orderId))), next };
}

/** For a table that has the three indexes above. */
export function listingByCampaignAndState(campaignId: string | undefined, state: string | undefined): Listing {
  const filters = { campaign_id: campaignId, state };
  if (campaignId === undefined) return { filters, index: state === undefined ? undefined : byState };
  return { filters, index: state === undefined ? byCampaign : byCampaignAndState };
}

function refundListing({ campaignId, state, reference, payeeId }: RefundQuery): Listing {
  const listing = listingByCampaignAndState(campaignId, state);
  const filters = { ...listing.filters, reference, payee_id: payeeId };
  if (reference !== undefined) return { filters, index: { lead: 'reference', findsFew: true } };
  return payeeId === undefined ? listing : { filters, index: { lead: 'payee_id' } };
}

export const listRefunds = (database: Database, query: RefundQuery): Promise<Page<RefundView>> =>
  listRecords(database, refunds, query, refundListing(query), refundView);
