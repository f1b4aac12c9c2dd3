import { limits } from '../src/protocol/limits.js';
import { apiKey } from '../test/support/servers/onrush.js';
import { newBuyerIds } from './load/buyers.js';

export interface Order {
  id: string;
  buyerId: string;
  amount: number;
  expiresAt: string;
  teamId: string | null;
}

export const shopHeaders = { authorization: `Bearer ${apiKey}` };

/** Calls the API as the shop, and throws on anything but success. */
export async function callAsShop<Answer>(url: string, method: string, path: string, body?: object): Promise<Answer> {
  const response = await fetch(`${url}${path}`, {
    method,
    headers: { ...shopHeaders, ...(body && { 'content-type': 'application/json' }) },
    body: JSON.stringify(body),
  });
  const text = await response.text();
  if (!response.ok) throw new Error(`${method} ${path} answered ${response.status}: ${text.slice(0, 500)}`);
  return text ? JSON.parse(text) : (undefined as Answer);
}

export const ampleItem = { sku: 'item', price: 9900, stock: 100_000_000 };

/** A campaign that is open, with the defaults for all that `fields` leaves out. */
export function createCampaign(url: string, id: string, fields: object): Promise<unknown> {
  const [startsAt, endsAt] = [-60_000, 3_600_000].map((offsetMs) => new Date(Date.now() + offsetMs).toISOString());
  return callAsShop(url, 'POST', '/v1/campaigns', { id, title: id, currency: 'CNY', startsAt, endsAt, ...fields });
}

export const createFlashSale = (url: string, id: string, fields: object = {}) =>
  createCampaign(url, id, { kind: 'flash_sale', items: [ampleItem], ...fields });

export const createRedPacket = (url: string, id: string, shares: number) =>
  createCampaign(url, id, { kind: 'red_packet', total: shares * 100, shares, split: 'random' });

/** Its draw is in half an hour. */
export const createDraw = (url: string, id: string, stock: number) =>
  createFlashSale(url, id, {
    kind: 'draw',
    items: [{ ...ampleItem, stock }],
    drawAt: new Date(Date.now() + 1_800_000).toISOString(),
  });

export const teamSize = 3;

export const createGroupBuy = (url: string, id: string, fields: object = {}) =>
  createCampaign(url, id, {
    kind: 'group_buy',
    items: [ampleItem],
    teamSize,
    formWithinSeconds: 1800,
    discount: { type: 'percent_off', percent: 20 },
    ...fields,
  });

export function inChunks<Value>(values: Value[], size: number): Value[][] {
  const count = Math.ceil(values.length / size);
  return Array.from({ length: count }, (_, index) => values.slice(index * size, (index + 1) * size));
}

/** A call takes a connection, so only some are made at once. */
export async function callForEach<Value, Answer>(
  values: Value[],
  call: (value: Value) => Promise<Answer>,
): Promise<Answer[]> {
  const answers: Answer[] = [];
  for (const some of inChunks(values, 200)) answers.push(...(await Promise.all(some.map(call))));
  return answers;
}

export const bulkClaimsPath = (campaignId: string) => `/v1/campaigns/${campaignId}/bulk-claims`;

/** Wins one order for each buyer, through bulk claims. */
export async function claimForAll(url: string, campaignId: string, buyerIds: string[], fields = {}): Promise<Order[]> {
  const orders: Order[] = [];
  for (const chunk of inChunks(buyerIds, limits.bulkClaims)) {
    const claims = chunk.map((buyerId) => ({ buyerId, ...fields }));
    type Answer = { results: { order?: Order; code?: string }[] };
    const { results } = await callAsShop<Answer>(url, 'POST', bulkClaimsPath(campaignId), { claims });
    for (const { order, code } of results) {
      if (!order) throw new Error(`A bulk claim on ${campaignId} was refused: ${code}`);
      orders.push(order);
    }
  }
  return orders;
}

/** Gives the holds. */
export async function sellOut(url: string, id: string, stock: number, fields: object = {}): Promise<Order[]> {
  await createFlashSale(url, id, { items: [{ ...ampleItem, stock }], ...fields });
  return claimForAll(url, id, newBuyerIds(stock));
}

/** Wins orders for new buyers, a part at a time, so that they are never all in memory. */
export async function storeOrders(url: string, campaignId: string, count: number): Promise<void> {
  const step = 10_000;
  for (let left = count; left > 0; left -= step) await claimForAll(url, campaignId, newBuyerIds(Math.min(left, step)));
}

export async function readItem(url: string, campaignId: string, sku: string): Promise<{ held: number; sold: number }> {
  type Answer = { items: { sku: string; held: number; sold: number }[] };
  const { items } = await callAsShop<Answer>(url, 'GET', `/v1/campaigns/${campaignId}`);
  const item = items.find((candidate) => candidate.sku === sku);
  if (!item) throw new Error(`${campaignId} has no item ${sku}.`);
  return item;
}
