import { expect, test } from 'vitest';
import { tally, times } from '../races/crowd.js';
import { flashSale } from '../support/campaigns.js';
import { bodyOf, outcomeOf } from '../support/client.js';
import { claimsOf } from '../support/entries.js';
import { useOnrush } from '../support/running-onrush.js';
import { whileLocked } from './obstacles.js';
import { claimOnNewConnection } from './raw-claims.js';

const { shop, buyer, servers, database } = useOnrush();

test('2,000 connections that open at once are all answered', async () => {
  const sale = await shop.create(flashSale({ stock: 1500 }));
  const statuses = await times(2000, (buyerId) => claimOnNewConnection(servers[0], sale, [{ buyerId }]));
  expect(tally(statuses.map(([outcome]) => ({ outcome })))).toEqual({ 201: 1500, 409: 500 });
});

test('a full backlog answers claims with 503 busy, and still has room for a payment', async () => {
  const sale = await shop.create(flashSale({ stock: 10 }));
  const order = await buyer().win(sale);
  const waiting = [];

  /** While the campaign is locked nothing can be granted, so the first answer is the one that found no room. */
  function overflow(count, send) {
    const sent = Array.from({ length: count }, send);
    waiting.push(...sent);
    return Promise.race(sent);
  }
  const inBulk = (size) => () => shop.post(`/v1/campaigns/${sale.id}/bulk-claims`, { claims: claimsOf(size) });

  const { refusal, paying } = await whileLocked(database, [sale], async () => {
    // Ever smaller claims fill the backlog to the brim.
    await overflow(75, inBulk(1000));
    for (const size of [100, 10]) await overflow(11, inBulk(size));
    const refusal = await overflow(11, () => buyer().claim(sale));
    const paying = shop.pay(order);
    // The payment waits in line by the time that two later reads have been answered.
    for (const _ of [1, 2]) await shop.order(order);
    return { refusal, paying };
  });

  expect(refusal).toMatchObject({ status: 503, outcome: 'busy' });
  expect(Number(refusal.headers.get('retry-after'))).toBeGreaterThan(0);
  expect(servers[0].output()).toContain('Too much work is waiting');
  expect(await bodyOf(paying)).toMatchObject({ outcome: 'paid' });
  await Promise.all(waiting);
  await shop.claimInBulk(sale, claimsOf(20));
  expect(await shop.stock(sale)).toEqual({ available: 0, held: 9, sold: 1 });
});

test('a lock that is held elsewhere for long gives 503 busy, which uses no stock', async () => {
  const sale = await shop.create(flashSale({ stock: 1 }));
  expect(await whileLocked(database, [sale], () => outcomeOf(buyer().claim(sale)))).toBe('busy');
  await buyer().win(sale);
});
