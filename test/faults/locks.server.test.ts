import { describe, expect } from 'vitest';
import { tally, times } from '../races/crowd.js';
import { flashSale } from '../support/campaigns.js';
import { outcomeOf } from '../support/client.js';
import { eventually } from '../support/eventually.js';
import { whileLocked } from './obstacles.js';
import { expectCleanAudit, storedOrders, test } from './own-database.js';

/** Expects the claim to win before any of the stuck ones has its answer. */
const expectToWinAhead = async (claiming, stuck) =>
  expect(await Promise.race([outcomeOf(claiming), Promise.race(stuck).then(() => 'was kept waiting')])).toBe(201);

describe.concurrent('a lock that is held elsewhere', () => {
  test('delays no other campaign, and its own claims go on when it is freed', async ({ start, database }) => {
    const onrush = await start();
    const [free, ...locked] = await times(9, () => onrush.shop.create(flashSale()));
    const { stuck } = await whileLocked(database, locked, async () => {
      const stuck = locked.map((sale) => onrush.buyer().claim(sale));
      for (let sold = 0; sold < 3; sold++) await expectToWinAhead(onrush.buyer().claim(free), stuck);
      return { stuck };
    });
    expect(tally(await Promise.all(stuck))).toEqual({ 201: 8 });
  });

  test('delays no campaign whose own lock was taken for a moment', async ({ start, database }) => {
    const { shop, buyer } = await start();
    const [free, contended, ...locked] = await times(10, () => shop.create(flashSale()));
    /** A sale that is made later shows that the claims have met their locks. */
    async function claimEach(sales) {
      const claims = sales.map((sale) => buyer().claim(sale));
      for (const _ of [1, 2]) await buyer().win(free);
      return claims;
    }
    const stuck = await whileLocked(database, locked, async () => {
      const stuck = await claimEach(locked);
      const [claiming] = await whileLocked(database, [contended], () => claimEach([contended]));
      await expectToWinAhead(claiming, stuck);
      return stuck;
    });
    await Promise.all(stuck);
  });

  test('is followed by one batch for all who came during the wait', async ({ start, database }) => {
    const { shop, buyer } = await start();
    const [free, locked] = await times(2, () => shop.create(flashSale()));
    const claims = await whileLocked(database, [locked], async () => {
      const claims = [];
      for (const _ of [1, 2, 3]) {
        claims.push(buyer().win(locked));
        for (const _ of [1, 2]) await buyer().win(free);
      }
      return claims;
    });
    await Promise.all(claims);
    const [{ size }] = await database.query('SELECT max(size) AS size FROM onrush_event_batches');
    expect(Number(size)).toBe(3);
  });

  test('by a commit that is in doubt delays no other campaign', async ({ start, proxy }) => {
    const { shop, buyer } = await start(proxy);
    const [free, locked] = await times(2, () => shop.create(flashSale()));
    const trapped = proxy.trap('only-in-the-write');
    const inDoubt = buyer().claim(locked, { channel: 'only-in-the-write' });
    const link = await trapped;
    const looksAgain = proxy.sees(locked.id);
    link.dropClient();
    await looksAgain;
    await expectToWinAhead(buyer().claim(free), [inDoubt]);
    link.drop();
    await inDoubt;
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
    await eventually(unlocked, []);

    const { body: order } = await eventually(() => other.buyer().claim(sale), { status: 201 });
    frozen.server.signal('SIGCONT');
    // The database has ended its transaction, and the time for trying again is long over.
    expect(await outcomeOf(interrupted)).toBe('unavailable');
    expect(await storedOrders(frozen.shop, sale)).toEqual([order]);
    await expectCleanAudit(frozen.shop);
  });
});
