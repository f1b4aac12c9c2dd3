// A buyer's reads are shared with others, and the shop's are not. Both must give the same pages.
import { expect, test } from 'vitest';
import { tally, times } from '../races/crowd.js';
import { flashSale, groupBuy } from '../support/campaigns.js';
import { bodyOf } from '../support/client.js';
import { claimsOf, idsOf } from '../support/entries.js';
import { useOnrush } from '../support/running-onrush.js';

const { shop, buyer } = useOnrush();

test('buyers with no, few and many orders who ask at once get the pages that the shop gets', async () => {
  const unlimited = { stock: 1000, perBuyerLimit: null, maxUnpaidHolds: null };
  const [sale, teams] = [await shop.create(flashSale(unlimited)), await shop.create(groupBuy(unlimited))];
  const counts = { none: 0, few: 5, many: 300 };
  const queries = [];
  for (const [buyerId, count] of Object.entries(counts)) {
    const queriesOf = (list) => queries.push(...list.map((query) => [buyerId, query]));
    queriesOf([{}, { campaignId: sale.id }, { order: 'newest', limit: 2 }, { campaignId: teams.id, limit: 1000 }]);
    if (count === 0) continue;
    const [first, , third] = await shop.winInBulk(sale, Array(count).fill({ buyerId }));
    await bodyOf(shop.cancel(first));
    const { teamId, createdAt } = await shop.win(teams, { buyerId });
    queriesOf([
      { state: 'cancelled' },
      { state: 'held', limit: 3 },
      { teamId },
      { from: createdAt },
      { to: createdAt },
    ]);
    queriesOf([{ after: third.id }, { after: third.id, order: 'newest' }, { campaignId: sale.id, limit: count }]);
  }

  const ofShop = await Promise.all(queries.map(([buyerId, query]) => shop.read('/v1/orders', { ...query, buyerId })));
  for (const _ of [1, 2])
    expect(await Promise.all(queries.map(([buyerId, query]) => buyer(buyerId).read('/v1/orders', query)))).toEqual(
      ofShop,
    );
  expect(ofShop.filter(({ data }) => data.length === 0)).toHaveLength(4);
});

test("the open teams are the shop's pages of any length, and show a team that opened before the call", async () => {
  const sale = await shop.create(groupBuy({ stock: 1000 }));
  const path = `/v1/campaigns/${sale.id}/teams`;
  const [, second] = await shop.winInBulk(sale, claimsOf(120));
  const queries = [1, 20, 100, 101, 120].flatMap((limit) => [
    { limit },
    { limit, order: 'newest' },
    { limit, after: second.teamId },
  ]);
  const pagesOf = (caller) =>
    Promise.all(queries.map((query) => caller.read(path, query).then(({ data, next }) => [idsOf(data), next])));
  expect(await pagesOf(buyer())).toEqual(await pagesOf(shop));

  const { teamId } = await buyer().win(sale);
  expect(idsOf((await buyer().read(path, { limit: 1, order: 'newest' })).data)).toEqual([teamId]);
});

test('999 buyers who join a team of 1,000 at once all get a seat', async () => {
  const sale = await shop.create(groupBuy({ stock: 1000, teamSize: 1000 }));
  const { teamId } = await buyer().win(sale);
  expect(tally(await times(999, () => buyer().claim(sale, { teamId })))).toEqual({ 201: 999 });
});
