import { expect } from 'vitest';
import { flashSale } from '../support/campaigns.js';
import { bodyOf, outcomeOf, withKey } from '../support/client.js';
import { EventFeed } from '../support/event-feed.js';
import { copyOf } from '../support/rehearsals.js';
import { expectCleanAudit, storedOrders, test } from './own-database.js';

/** Holds up the round trip that writes and commits a claim. Nothing but the ledger stops a second order. */
async function trapCommit({ start, proxy, database }, headers = {}) {
  const { shop, buyer } = await start(proxy);
  const sale = await shop.create(flashSale({ perBuyerLimit: null }));
  const claim = () => buyer('alice').claim(sale, { channel: 'only-in-the-write' }, headers);
  const trapped = proxy.trap('only-in-the-write');
  const answering = claim();
  const link = await trapped;
  return {
    sale,
    link,
    claim,
    answering,
    async commit() {
      link.deliverRequests();
      await expect.poll(() => database.query('SELECT id FROM onrush_orders')).toHaveLength(1);
    },
    async expectOnlyOrder(order) {
      expect(await storedOrders(shop, sale)).toEqual([order]);
      expect(await new EventFeed(shop).typesOf(sale)).toEqual(['campaign.created', 'campaign.started', 'order.held']);
      await expectCleanAudit(shop);
    },
  };
}

test('a connection that drops before COMMIT is delivered leads to one order', async ({ start, proxy, database }) => {
  const { link, answering, expectOnlyOrder } = await trapCommit({ start, proxy, database });
  link.drop();
  await expectOnlyOrder(await bodyOf(answering, 201));
});

test('a connection that drops after COMMIT was delivered leads to one order', async ({ start, proxy, database }) => {
  const { link, commit, answering, expectOnlyOrder } = await trapCommit({ start, proxy, database });
  await commit();
  link.drop();
  await expectOnlyOrder(await bodyOf(answering, 201));
});

test('a COMMIT that arrives after its connection was given up leads to one order', async ({
  start,
  proxy,
  database,
}) => {
  const { sale, link, commit, answering, expectOnlyOrder } = await trapCommit({ start, proxy, database });
  const looksAgain = proxy.sees(sale.id);
  link.dropClient();
  await looksAgain;
  await commit();
  await expectOnlyOrder(await bodyOf(answering, 201));
});

test('a commit whose outcome cannot be learnt is a 503, and a retry finds the order', async ({
  start,
  proxy,
  database,
}) => {
  const { commit, claim, answering, expectOnlyOrder } = await trapCommit({ start, proxy, database }, withKey());
  await commit();
  proxy.close();
  expect(await outcomeOf(answering)).toBe('unavailable');
  await proxy.open();
  await expectOnlyOrder(await bodyOf(claim(), 200));
});

test("a rehearsal's commit that gets no answer is not run again", async ({ start, proxy, database }) => {
  const { shop, buyer } = await start(proxy);
  const copy = await copyOf(shop, await shop.create(flashSale({ perBuyerLimit: null })));
  const trapped = proxy.trap('only-in-the-write');
  const answering = buyer('alice').claim(copy, { channel: 'only-in-the-write' });
  const link = await trapped;
  link.deliverRequests();
  const countOrders = async () => (await database.query('SELECT id FROM onrush_orders')).length;
  await expect.poll(countOrders).toBe(1);
  link.drop();
  await bodyOf(answering, 201);
  expect(await countOrders()).toBe(1);
});
