import { expect, onTestFinished, vi } from 'vitest';
import { Erasures } from '../../dist/buyers/erasure/erasures.js';
import { erase, newAudience, tablesWith } from '../behaviour/whole-events.js';
import { flashSale } from '../support/campaigns.js';
import { bodyOf } from '../support/client.js';
import { claimsOf, pluck } from '../support/entries.js';
import { until } from '../support/eventually.js';
import { openAsOnrush } from '../support/open-database.js';
import { refuseWrites } from './obstacles.js';
import { expectCleanAudit, test } from './own-database.js';

const buyerId = 'ann-0123456789';

/** Leaves an erasure that has done the first of two sales, in a process that has been killed. */
async function killHalfway({ start, database }) {
  const { shop, server } = await start();
  await newAudience(shop, buyerId);
  const sales = [];
  for (const [id, count] of Object.entries({ first: 210, second: 2 })) {
    const sale = await shop.create(flashSale({ id, stock: count, perBuyerLimit: null }));
    const [paid, lapsed] = await shop.winInBulk(sale, claimsOf(count).fill({ buyerId }));
    await bodyOf(shop.pay(paid, { reference: id }));
    await bodyOf(shop.void(sale, false));
    sales.push({ paid, lapsed });
  }
  const letGo = await refuseWrites(database, 'INSERT', 'onrush_payments', "NEW.reference = 'second'");
  const headers = { authorization: `Bearer ${shop.token}` };
  expect((await fetch(`${server.url}/v1/buyers/${buyerId}/erase`, { method: 'POST', headers })).status).toBe(500);
  await server.kill();
  expect(server.output()).not.toContain(buyerId);
  await database.query(`UPDATE onrush_erasures SET due_at = ${Date.now() + 3_600_000}`);
  await letGo();
  expect(await tablesWith(database, buyerId)).toEqual(expect.arrayContaining(['erasures', 'orders', 'event_batches']));
  return sales;
}

const ownersIn = async (shop) => [...new Set(pluck(await shop.list('/v1/orders'), 'buyerId'))];

test('an erasure that is killed halfway is finished by another process, under one id', async ({ start, database }) => {
  await killHalfway({ start, database });
  const { shop } = await start();
  const [alias] = await ownersIn(shop);
  expect(await ownersIn(shop)).toEqual([expect.stringMatching(/^erased-/), buyerId]);
  await expectCleanAudit(shop);

  await database.query('UPDATE onrush_erasures SET due_at = 1');
  await until(async () => expect(await tablesWith(database, buyerId)).toEqual([]), 250);
  expect(await ownersIn(shop)).toEqual([alias]);
  await expectCleanAudit(shop);
});

test('what the buyer wins or pays during an erasure stays theirs, and so do its events', async ({
  start,
  database,
}) => {
  const [first, second] = await killHalfway({ start, database });
  const { shop } = await start();
  const won = await shop.win(await shop.create(flashSale()), { buyerId });
  const { refund } = await bodyOf(shop.pay(await shop.order(second.paid), { reference: 'again' }));

  await database.query('UPDATE onrush_erasures SET due_at = 1');
  await until(async () => expect(await tablesWith(database, buyerId)).not.toContain('erasures'), 250);

  expect(await shop.read(`/v1/refunds/${refund.id}`)).toMatchObject({ payeeId: buyerId, state: 'due' });
  const { data, next } = await shop.read('/v1/events', { limit: 1000 });
  const events = [...data, ...(await shop.read('/v1/events', { limit: 1000, after: next })).data];
  const namedIn = ({ id }) => events.find((event) => event.data.id === id).data;
  expect([namedIn(won).buyerId, namedIn(refund).payeeId]).toEqual([buyerId, buyerId]);
  expect(namedIn(first.lapsed).buyerId).toMatch(/^erased-/);
  expect(await bodyOf(erase(shop, buyerId), 409)).toMatchObject({ campaignIds: { length: 2 } });
  await expectCleanAudit(shop);
});

test('while another server is away, only its part is tried again, and for every erasure', async ({
  start,
  database,
}) => {
  await (await start()).server.kill();
  const opened = await openAsOnrush(database);
  onTestFinished(() => opened.close());
  const { signal: stopping } = new AbortController();
  const [lift, forget] = [vi.fn(), vi.fn().mockRejectedValue(new Error('Away'))];
  const idle = { forget() {}, rewrite() {}, rewriteEvents() {} };
  const erasures = new Erasures(
    { database: opened, sweeper: { stopping } },
    { blocks: { lift }, audiences: idle, rooms: idle, failedDeliveries: idle, activity: idle, others: [{ forget }] },
  );
  const finish = () =>
    database.query('UPDATE onrush_erasures SET due_at = 1').then(() => erasures.finishAbandoned(stopping));
  for (const id of ['ann', 'bob', 'ann']) await expect(erasures.erase(id)).rejects.toThrow('Away');

  forget.mockClear();
  await expect(finish()).rejects.toThrow('Away');
  expect(forget.mock.calls.map(([id]) => id).sort()).toEqual(['ann', 'bob']);
  forget.mockResolvedValue(undefined);
  await finish();
  expect(await database.query('SELECT alias FROM onrush_erasures')).toEqual([]);
  expect(lift.mock.calls.flat()).toEqual(['ann', 'bob', 'ann']);
});
