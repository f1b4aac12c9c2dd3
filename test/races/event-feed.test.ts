import { expect, test } from 'vitest';
import { flashSale } from '../support/campaigns.js';
import { bodyOf } from '../support/client.js';
import { times, useTwoProcesses } from './crowd.js';

const { shop, events, atOnce, processAt } = useTwoProcesses();

/** Polls the two processes by turns, until a read that began after the rush finds nothing. */
async function follow(rush, limit) {
  let over = false;
  const end = () => {
    over = true;
  };
  rush.then(end, end);
  const seen = [];
  for (let turn = 0, after = '0'; ; turn++) {
    const last = over;
    const { data, next } = await processAt(turn).shop.read('/v1/events', { after, limit });
    if (last && data.length === 0) return seen;
    seen.push(...data);
    after = next;
  }
}

test("readers who poll during a rush see every event once, in each campaign's order", async () => {
  // With one unit, a campaign's history is a strict round: held, sold out, cancelled, restocked.
  const sales = await times(8, () => shop.create(flashSale({ stock: 1 })));
  const wins = sales.map(() => []);
  const rush = atOnce(24, async ({ buyer }, worker) => {
    const place = Math.floor(worker / 3);
    for (let turn = 0; turn < 12; turn++) {
      const claim = await buyer().claim(sales[place]);
      if (claim.outcome === 'sold_out') continue;
      const order = await bodyOf(claim, 201);
      wins[place].push(order.id);
      await bodyOf(processAt(turn).shop.cancel(order));
    }
  });
  const [seen, seenInSmallPages] = await Promise.all([follow(rush, 1000), follow(rush, 7), rush]);

  expect(seen).toEqual(await events.all());
  expect(seenInSmallPages).toEqual(seen);
  expect(new Set(seen.map(({ id }) => id)).size).toBe(seen.length);
  for (const [place, sale] of sales.entries()) {
    const history = (await events.of(sale)).slice(2).map(({ type, data }) => [type, data.id]);
    expect(history).toEqual(
      wins[place].flatMap((id) => [
        ['order.held', id],
        ['item.sold_out', '42'],
        ['campaign.sold_out', sale.id],
        ['order.cancelled', id],
        ['item.restocked', '42'],
      ]),
    );
  }
});
