import { expect } from 'vitest';
import { holdMany, times } from '../races/crowd.js';
import { flashSale } from '../support/campaigns.js';
import { bodyOf, outcomeOf } from '../support/client.js';
import { EventFeed } from '../support/event-feed.js';
import { refuseOrdersOf } from './obstacles.js';
import { expectCleanAudit, storedOrders, test } from './own-database.js';
import { askAgain, byId, rush } from './rush.js';

/** Sends the signal in the middle of a rush for 1,000 units, and starts the next process. */
async function interruptedRush(start, signal) {
  const first = await start();
  const sale = await first.shop.create(flashSale({ stock: 1000, perBuyerLimit: null }));
  const outcome = await rush(first, sale, 1000, (answers) => answers === 200 && first.server.signal(signal));
  expect(outcome.inDoubt).not.toEqual([]);
  return { sale, ...outcome, exit: await first.server.exited, next: await start() };
}

test('kill -9 in mid-rush loses no answered order, announces every order, and strands no stock', async ({ start }) => {
  const { sale, won, inDoubt, next } = await interruptedRush(start, 'SIGKILL');
  const { shop, buyer } = next;
  expect(byId(await storedOrders(shop, sale))).toMatchObject(byId(won));

  const orders = [...won, ...(await askAgain(next, sale, inDoubt))];
  expect(byId(await storedOrders(shop, sale))).toEqual(byId(orders));
  const announced = (await new EventFeed(shop).of(sale)).filter(({ type }) => type === 'order.held');
  expect(announced.map(({ data }) => data.id).sort()).toEqual(orders.map(({ id }) => id).sort());

  await buyer().win(sale, { quantity: 1000 - orders.length });
  expect(await outcomeOf(buyer().claim(sale))).toBe('sold_out');
  await expectCleanAudit(shop);
});

test('SIGTERM in mid-rush answers every order that is stored, and exits with 0', async ({ start }) => {
  const { sale, won, exit, next } = await interruptedRush(start, 'SIGTERM');
  expect(exit.code, exit.output).toBe(0);
  expect(exit.stderr).not.toContain('"level":"error"');
  expect(byId(await storedOrders(next.shop, sale))).toEqual(byId(won));
});

test('a void that is killed half-way is finished by the next process', async ({ start, database }) => {
  const first = await start();
  const sale = await first.shop.create(flashSale({ stock: 3000 }));
  const orders = [];
  for (const prefix of ['a', 'b', 'c']) orders.push(...(await holdMany(first.shop, sale, 1000, prefix)));
  await times(30, (place) => bodyOf(first.shop.pay(orders[place * 100])));

  // The trigger keeps the void from getting past the last order before the kill.
  const removeTrigger = await refuseOrdersOf(database, orders.at(-1).buyerId, 'UPDATE');
  const voiding = first.shop.void(sale, true).catch(() => {});
  await expect.poll(() => first.shop.order(orders[1]), { interval: 5 }).toMatchObject({ state: 'cancelled' });
  await Promise.all([first.server.kill(), voiding]);
  await removeTrigger();
  expect(await database.query("SELECT id FROM onrush_orders WHERE state = 'held'")).not.toEqual([]);

  const { shop } = await start();
  await expect.poll(() => shop.stock(sale)).toEqual({ available: 3000, held: 0, sold: 0 });
  expect(await shop.refunds(sale)).toHaveLength(30);
  const types = await new EventFeed(shop).typesOf(sale);
  expect(types.filter((type) => type === 'order.cancelled')).toHaveLength(2970);
  await expectCleanAudit(shop);
});
