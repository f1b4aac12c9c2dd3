import type { Page } from 'playwright-core';
import { expect, onTestFinished, test } from 'vitest';
import { queuedSale } from '../intake/claims.js';
import { useRedis } from '../support/optional-redis.js';
import { startProcess } from '../support/running-onrush.js';
import { expectAccessible, shows } from './browser.js';
import { checkoutUrl, queryOfLink, tap, useBuyerPage } from './buyer-visits.js';

const { env } = useRedis();
// With no worker, a ticket stays in the queue until a test starts one.
const { shop, database, visit, ordersOf } = useBuyerPage({
  env: Object.assign(env, { ONRUSH_ROLE: 'api' }),
});

const patiently = { timeout: 240_000 };

async function startWorker() {
  const worker = await startProcess(database.url, { env: { ...env, ONRUSH_ROLE: 'worker' } });
  onTestFinished(async () => void (await worker.kill()));
}

/** Gives the claim's idempotency key. */
async function joinQueue(page: Page) {
  const [answer] = await Promise.all([page.waitForResponse('**/claims'), tap(page, 'Buy now')]);
  expect(answer.status(), 'The claim went direct').toBe(202);
  await shows(page, 'In the queue');
  return answer.request().headers()['idempotency-key'];
}

const winsOf = async (sale) => (await ordersOf(sale)).filter(({ state }) => state !== 'refused');

test('a buyer waits in the queue across a reload, and has one order to pay for', patiently, async () => {
  const sale = await queuedSale(shop, { perBuyerLimit: null, checkoutUrl });
  const page = await visit(sale, 'ann');
  await joinQueue(page);
  await page.reload();
  await startWorker();
  await page.locator('.order h2:focus').waitFor();
  const wins = await winsOf(sale);
  expect(wins).toMatchObject([{ buyerId: 'ann', state: 'held' }]);
  expect(await queryOfLink(page, 'Pay CN¥99.00')).toMatchObject({ orderId: wins[0].id });
  await expectAccessible(page);
});

test('what changes while tickets wait is told truly, though a refused ticket has no figures', patiently, async () => {
  const [dearer, scarcer, won] = await Promise.all(
    [1, 2, 3].map(() => queuedSale(shop, { stock: 2, perBuyerLimit: 2 })),
  );
  const [ann, bo, cai] = await Promise.all([visit(dearer, 'ann'), visit(scarcer, 'bo'), visit(won, 'cai')]);
  await tap(bo, 'One more');
  const [, , idempotencyKey] = await Promise.all([ann, bo, cai].map(joinQueue));
  await expectAccessible(ann);
  await shop.patch(`/v1/campaigns/${dearer.id}/items/42`, { price: 10_900 });
  await shop.winInBulk(scarcer, [{ buyerId: 'ahead' }]);
  // As when an earlier try of the same tap has won by the direct way.
  await shop.winInBulk(won, [{ buyerId: 'cai', sku: '42', expectedAmount: 9900, idempotencyKey }]);
  await startWorker();

  await shows(ann, 'The price has changed');
  await shows(bo, 'Not enough left');
  for (const page of [ann, bo]) expect(await page.getByRole('dialog').textContent()).not.toMatch(/CN¥0\.00|Only 0/);
  await cai.locator('.order h2:focus').waitFor();
  expect(await winsOf(won)).toHaveLength(1);
});
