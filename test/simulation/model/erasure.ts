import { type Campaign, type Order, ticketMs } from './records.js';

type Fields = Record<string, unknown>;

const recordsOf = ({ orders, entries, refunds, teams, packet }: Campaign, buyerId: string) => ({
  orders: orders.filter((order) => order.buyerId === buyerId),
  entries: entries.filter((entry) => entry.buyerId === buyerId),
  refunds: refunds.filter(({ payeeId }) => payeeId === buyerId),
  teams: teams.filter(({ leaderId }) => leaderId === buyerId),
  packets: packet?.senderId === buyerId ? [packet] : [],
});

export const takesPart = (campaign: Campaign, buyerId: string): boolean =>
  Object.values(recordsOf(campaign, buyerId)).some(({ length }) => length > 0);

/** A refused ticket is no part in a campaign, once its message can no longer win. A refunded seat counts until its team closes. */
export function standsInTheWay(campaign: Campaign, buyerId: string): boolean {
  const { orders, ...others } = recordsOf(campaign, buyerId);
  const counts = ({ state, createdAt }: Order) => state !== 'refused' || campaign.world.now < createdAt + ticketMs;
  if (!campaign.ended) return orders.some(counts) || Object.values(others).some(({ length }) => length > 0);
  return (
    orders.some(
      ({ state, team, paidAt }) =>
        state === 'held' || state === 'awarded' || (paidAt !== undefined && team?.state === 'open'),
    ) ||
    others.refunds.some(({ reference }) => reference === null) ||
    others.teams.some(({ state }) => state === 'open') ||
    others.entries.some(({ state }) => state === 'waiting')
  );
}

/** Only a ticket's id has a dot, and it spells its buyer. */
const erasedId = (id: string): string => (id.includes('.') ? `${id.slice(0, 16)}.erased` : id);

/** Gives how many orders the buyer had won. */
export function eraseRecords(campaign: Campaign, buyerId: string, alias: string): number {
  const { orders, entries, refunds, teams, packets } = recordsOf(campaign, buyerId);
  const anonymous = { buyerId: alias, key: null, metadata: undefined, identities: undefined };
  for (const order of orders) {
    if (erasedId(order.id) !== order.id) order.erasedTicketId = order.id;
    Object.assign(order, anonymous, { id: erasedId(order.id) });
  }
  for (const entry of entries) Object.assign(entry, anonymous, { waitsUnder: [] });
  for (const refund of refunds)
    Object.assign(refund, { payeeId: alias, note: null, orderId: refund.orderId && erasedId(refund.orderId) });
  for (const team of teams) team.leaderId = alias;
  for (const packet of packets) packet.senderId = alias;
  for (const [what, { length }] of Object.entries({ orders, entries, refunds, teams, packets }))
    if (length > 0) campaign.world.note(`an erasure of ${what}`);
  return orders.filter(({ refusals }) => !refusals).length;
}

const buyerFields = ['buyerId', 'payeeId', 'leaderId', 'senderId'];

export const namesBuyer = (data: object, buyerId: string): boolean =>
  buyerFields.some((field) => (data as Fields)[field] === buyerId);

/** The data of an event that names the buyer, as the feed must give it from now on. */
export function erasedData(data: object, buyerId: string, alias: string): object {
  const erased: Fields = { ...data };
  for (const [field, value] of Object.entries(erased)) {
    if (value === null) continue;
    if (buyerFields.includes(field) && value === buyerId) erased[field] = alias;
    if (field === 'id' || field === 'orderId') erased[field] = erasedId(value as string);
    if (field === 'orderIds') erased[field] = (value as string[]).map(erasedId);
    if (field === 'note') erased[field] = null;
    if (field === 'metadata') erased[field] = 'senderId' in data ? null : undefined;
  }
  return erased;
}
