// What format 1 has no place for. Like the sample shop, it also runs outside the test runner.
import { until } from '../../bench/until.js';
import { draw, flashSale, inSeconds } from '../support/campaigns.js';
import { bodyOf, type Client, withKey } from '../support/client.js';
import { awkward, lasting, patient } from './sample-shop.js';

const limited = { ...patient, stock: 3, perBuyerLimit: 3, limitBy: ['phone'] };

export const as = (buyerId: string, quantity = 1) => ({ buyerId, quantity, identities: { phone: buyerId } });

export const refundOneUnit = (shop: Client, { id }: { id: string }, key: string) =>
  bodyOf(shop.post(`/v1/orders/${id}/refund`, { quantity: 1, restock: true, note: awkward }, withKey(key)));

export async function drawNow(shop: Client, id: string): Promise<void> {
  await bodyOf(shop.edit({ id }, { drawAt: inSeconds(-1) }));
  await until('the draw is made', async () => (await shop.read(`/v1/campaigns/${id}/draw`)).state === 'drawn');
}

async function keepList(shop: Client): Promise<void> {
  const between = '2199-01-01T00:00:00Z';
  const waves = [
    { startsAt: inSeconds(-5), endsAt: between, items: [{ sku: '42', release: 3 }] },
    { startsAt: between, ...lasting, perBuyerLimit: 1, items: [{ sku: '42', release: 2, price: 1 }] },
  ];
  const list = await shop.create(flashSale({ id: 'list', ...limited, stock: 5, waves, waitingList: true }));
  const order = await shop.win(list, as('bulk', 3));
  await bodyOf(shop.pay(order, { charged: 20_000, metadata: { coupon: awkward } }));
  for (const buyerId of ['first', 'second']) await shop.join(list, as(buyerId));
  await bodyOf(shop.withdraw(await shop.join(list, as('third'))));
  await refundOneUnit(shop, order, 'part');
}

async function holdDraws(shop: Client): Promise<void> {
  for (const id of ['drawn', 'to-draw']) {
    await shop.create(draw({ id, ...limited, drawAt: '2199-01-01T00:00:00Z' }));
    for (const buyerId of ['a', 'b', 'c', 'd']) await shop.join({ id }, as(buyerId));
  }
  await drawNow(shop, 'drawn');
  await until('the winners have their orders', async () => (await shop.stock({ id: 'drawn' })).held === 3);
}

async function eraseBuyer(shop: Client): Promise<void> {
  const over = await shop.create(flashSale({ id: 'over', ...limited, stock: 1, waitingList: true }));
  await shop.sell(over, { ...as('forgotten'), metadata: { name: 'forgotten' } });
  await shop.join(over, as('forgotten'));
  await bodyOf(shop.void(over, false));
  await bodyOf(shop.post('/v1/buyers/forgotten/erase', {}));
}

export async function fillWholeEvents(shop: Client): Promise<void> {
  await Promise.all([keepList(shop), holdDraws(shop), eraseBuyer(shop)]);
  await bodyOf(shop.put('/v1/buyers/scalper/block', { reason: awkward }));
  await shop.create(flashSale({ id: 'draft', ...lasting, draft: true }));
  const gift = flashSale({ id: 'gift', ...lasting, free: true, items: [{ sku: '42', price: 0, stock: 2 }] });
  await shop.win(await shop.create(gift), { buyerId: 'thrifty' });
}

/** By default a report ends today, so a later reading gives the range of the first. */
export async function readWholeEvents(shop: Client, range = {}) {
  const ofEach = (ids: string[], rest: string) =>
    Promise.all(ids.map((id) => shop.read(`/v1/campaigns/${id}/${rest}`)));
  return {
    entries: await shop.list('/v1/entries'),
    blocks: await shop.list('/v1/blocks'),
    draws: await ofEach(['drawn', 'to-draw'], 'draw'),
    lines: await ofEach(['list', 'drawn', 'to-draw'], 'lines'),
    report: await shop.read('/v1/reports/sales', { by: 'campaign', ...range }),
  };
}
