import { expect, test } from 'vitest';
import { flashSale, groupBuy, inSeconds, scheduled } from '../support/campaigns.js';
import { outcomeOf } from '../support/client.js';
import { useOnrush } from '../support/running-onrush.js';

const { shop, buyer, events } = useOnrush();

const thousand = <Entry>(make: (place: number) => Entry) => Array.from({ length: 1000 }, (_, place) => make(place));

test('a buyer who let thousands of holds lapse is refused, and those who claim beside them are not', async () => {
  const terms = { stock: 4000, perBuyerLimit: null, maxUnpaidHolds: null, payWithinSeconds: 1, paymentGraceSeconds: 0 };
  const sale = await shop.create(flashSale(terms));
  const hoard = thousand(() => ({ buyerId: 'hoarder' }));
  for (let round = 0; round < 3; round++) await shop.winInBulk(sale, hoard);
  await shop.winInBulk(sale, [
    { buyerId: 'thrice' },
    { buyerId: 'thrice' },
    { buyerId: 'thrice' },
    { buyerId: 'once' },
  ]);
  await expect.poll(async () => (await shop.stock(sale)).held).toBe(0);
  await shop.edit(sale, { maxUnpaidHolds: 3, payWithinSeconds: 900 });

  const results = await shop.claimInBulk(sale, [{ buyerId: 'hoarder' }, { buyerId: 'thrice' }, { buyerId: 'once' }]);
  expect(results.map(({ code, order }) => code ?? order.state)).toEqual(['too_many_holds', 'too_many_holds', 'held']);
});

test('a team of a thousand fills in one call, and fails as one', async () => {
  const sale = await shop.create(groupBuy({ stock: 2000, teamSize: 1000 }));
  const leader = await buyer().win(sale);
  const results = await shop.claimInBulk(
    sale,
    thousand((buyerId) => ({ buyerId, teamId: leader.teamId })),
  );
  expect(results.map(({ code }) => code)).toEqual([...Array(999), 'team_full']);
  expect(await outcomeOf(shop.void(sale, false))).toBe(200);
  expect(await shop.team(leader)).toMatchObject({ state: 'failed', held: 0 });
  expect(await shop.stock(sale)).toEqual({ available: 2000, held: 0, sold: 0 });
});

test('campaigns of a thousand items come in shorter pages, and none is left out', async () => {
  const from = (await shop.create(flashSale())).createdAt;
  const items = thousand((place) => ({ sku: `sku-${place}`, price: 100, stock: 1 }));
  const ids = [];
  for (let count = 0; count < 22; count++) ids.push((await shop.create(flashSale({ items, ...scheduled() }))).id);

  expect((await shop.read('/v1/campaigns', { from })).data).toHaveLength(20);
  const listed = (await shop.list('/v1/campaigns', { from })).slice(1);
  expect(listed.map(({ id, items }) => [id, items.length])).toEqual(ids.map((id) => [id, 1000]));
  const largeAmong = (found) => found.filter(({ data }) => data.items?.length === 1000).map(({ data }) => data.id);
  expect(largeAmong((await shop.read('/v1/events', { from })).data)).toEqual(ids.slice(0, 20));
  expect(largeAmong(await events.all())).toEqual(ids);
});

test('a feed read that matches nothing moves its cursor to the end', async () => {
  await shop.create(flashSale());
  const { data, next } = await shop.read('/v1/events', { from: inSeconds(3600) });
  expect(data).toEqual([]);
  expect(await shop.read('/v1/events', { after: next })).toEqual({ data: [], next });
});
