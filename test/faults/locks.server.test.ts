import { describe, expect } from 'vitest';
import { tally, times } from '../races/crowd.js';
import { flashSale } from '../support/campaigns.js';
import { bodyOf, outcomeOf } from '../support/client.js';
import { whileLocked } from './obstacles.js';
import { eventually, expectCleanAudit, storedOrders, test } from './own-database.js';

/** Sells a unit, and tells whether that was done before any of the stuck claims had its answer. */
const sellsAhead = ({ buyer }, sale, stuck) =>
  Promise.race([
    buyer()
      .win(sale)
      .then(() => true),
    ...stuck.map((answering) => answering.then(() => false)),
  ]);

describe.concurrent('a lock that is held elsewhere', () => {
  test('delays no other campaign, and its own claims go on when it is freed', async ({ start, database }) => {
    const onrush = await start();
    const [free, ...locked] = await times(9, () => onrush.shop.create(flashSale()));
    const { stuck } = await whileLocked(database, locked, async () => {
      const stuck = locked.map((sale) => onrush.buyer().claim(sale));
      for (let sold = 0; sold < 3; sold++) expect(await sellsAhead(onrush, free, stuck)).toBe(true);
      return { stuck };
    });
    expect(tally(await Promise.all(stuck))).toEqual({ 201: 8 });
  });

  test('does not hold up sold_out', async ({ start, database }) => {
    const { shop, buyer } = await start();
    const sale = await shop.create(flashSale({ stock: 1 }));
    await buyer().win(sale);
    expect(await whileLocked(database, [sale], () => outcomeOf(buyer().claim(sale)))).toBe('sold_out');
  });

  test('by a frozen process is timed out, and that process sells nothing when it thaws', async ({
    start,
    proxy,
    database,
  }) => {
    const [frozen, other] = [await start(proxy), await start()];
    const sale = await other.shop.create(flashSale({ stock: 1 }));

    const trapped = proxy.trap(sale.id);
    const interrupted = frozen.buyer().claim(sale);
    const link = await trapped;
    frozen.server.signal('SIGSTOP');
    link.deliverRequests();
    link.deliverReplies();
    const unlocked = () => database.query('SELECT id FROM onrush_campaigns FOR UPDATE SKIP LOCKED');
    await eventually(async () => expect(await unlocked()).toEqual([]));

    const order = await eventually(() => bodyOf(other.buyer().claim(sale), 201));
    frozen.server.signal('SIGCONT');
    expect(await outcomeOf(interrupted)).toBeOneOf(['sold_out', 'unavailable']);
    expect(await storedOrders(frozen.shop, sale)).toEqual([order]);
    await expectCleanAudit(frozen.shop);
  });
});
