import { describe, expect } from 'vitest';
import { clockReaches, holdMany, tally, times } from '../races/crowd.js';
import { flashSale, inSeconds, scheduled } from '../support/campaigns.js';
import { bodyOf, outcomeOf } from '../support/client.js';
import { eventually } from '../support/eventually.js';
import { engine } from '../support/fresh-database.js';
import { scrape } from '../support/metrics.js';
import { runOnrush } from '../support/servers/onrush.js';
import { expectCleanAudit, storedOrders, test } from './own-database.js';
import { askAgain, byId, rush } from './rush.js';

describe.concurrent('while the database is away', () => {
  test('claims get 503 and use no stock, and sales go on once it is back', async ({ start, proxy }) => {
    const { shop, buyer, anonymous } = await start(proxy);
    const sale = await shop.create(flashSale({ stock: 5, ...scheduled() }));
    const claims = async (count) => tally(await times(count, () => buyer().claim(sale)));
    expect(await claims(50)).toEqual({ not_started: 50 });
    await bodyOf(shop.edit(sale, { startsAt: inSeconds(-60) }));

    proxy.close();
    expect(await claims(3)).toEqual({ unavailable: 3 });
    expect(await outcomeOf(anonymous.get('/readyz'))).toBe('unavailable');
    expect(await outcomeOf(anonymous.get('/healthz'))).toBe(200);

    await proxy.open();
    expect(await outcomeOf(anonymous.get('/readyz'))).toBe(200);
    expect(await claims(20)).toEqual({ 201: 5, sold_out: 15 });
  });

  test('every call gets 503, and nothing is answered from memory', async ({ start, proxy }) => {
    const { server, shop, buyer } = await start(proxy);
    const sale = await shop.create(flashSale({ stock: 1 }));
    const order = await buyer().win(sale);
    proxy.close();
    const answers = await Promise.all([
      buyer().claim(sale),
      shop.pay(order),
      shop.cancel(order),
      shop.edit(sale, { paused: true }),
      shop.void(sale, true),
      shop.post('/v1/campaigns', flashSale()),
      shop.patch('/v1/settings', { claimsEnabled: false }),
      ...['campaigns', 'orders', `orders/${order.id}`, 'events', 'audit'].map((path) => shop.get(`/v1/${path}`)),
    ]);
    expect(tally(answers)).toEqual({ unavailable: answers.length });
    const { code, stderr } = await server.terminate();
    expect(code).toBe(0);
    expect(stderr).not.toContain('"level":"error"');
  });

  test('the storefront is shown and marked stale', async ({ start, proxy }) => {
    const { shop, anonymous } = await start(proxy);
    const { id, title } = await shop.create(flashSale());
    const shown = () => anonymous.read(`/v1/storefront/${id}`);
    await eventually(shown, { title, stale: false });
    proxy.close();
    await eventually(shown, { title, stale: true });
    await proxy.open();
    await eventually(shown, { title, stale: false });
  });

  test('a view that has been restricted since it was cached is not shown', async ({ start, proxy }) => {
    const { shop, anonymous } = await start(proxy);
    const sale = await shop.create(flashSale());
    await anonymous.read(`/v1/storefront/${sale.id}`);
    await bodyOf(shop.edit(sale, { audience: await shop.nobody() }));
    proxy.close();
    expect(await outcomeOf(anonymous.get(`/v1/storefront/${sale.id}`))).toBe('not_found');
  });

  test('50 deadlines pass, and all expire once it is back', async ({ start, proxy, database }) => {
    const { shop } = await start(proxy);
    const sales = await times(5, () => shop.create(flashSale({ payWithinSeconds: 2, paymentGraceSeconds: 0 })));
    const holds = await times(5, (place) => holdMany(shop, sales[place], 10));
    proxy.close();
    for (const [{ expiresAt }] of holds) await clockReaches(expiresAt, 200);
    await proxy.open();
    const expired = () => database.query("SELECT id FROM onrush_orders WHERE state = 'expired'");
    await eventually(expired, Array(50).fill({}));
    await expectCleanAudit(shop);
  });

  test('and its connections hang, callers get 503, then without waiting, until it is back', async ({
    start,
    proxy,
  }) => {
    const { server, shop, buyer, anonymous } = await start(proxy);
    const sale = await shop.create(flashSale({ stock: 1 }));
    proxy.fallSilent();
    const answers = await Promise.all([buyer().claim(sale), anonymous.get('/readyz')]);
    expect(answers).toMatchObject([{ status: 503 }, { status: 503 }]);

    const breaker = async () => ({ open: (await scrape(server))['onrush_breaker_open{dependency="database"}'] });
    await eventually(breaker, { open: 1 });
    // Each would take seconds if it were left to find the silence for itself.
    const answered = [];
    void (async () => {
      while (answered.length < 20) answered.push(await buyer().claim(sale));
    })();
    await eventually(() => tally(answered), { unavailable: 20 });

    proxy.close();
    await proxy.open();
    await eventually(() => anonymous.get('/readyz'), { status: 200 });
    await eventually(() => buyer().claim(sale), { status: 201 });
  });

  test('and its connections hang, SIGTERM still ends the process', async ({ start, proxy }) => {
    const { server, shop } = await start(proxy);
    await shop.create(flashSale());
    proxy.fallSilent();
    server.signal('SIGTERM');
    await eventually(() => ({ running: server.isRunning() }), { running: false });
    expect(await server.exited).toMatchObject({ code: 0 });
  });
});

test('connections that drop again and again in a rush lose no order and double none', async ({ start, proxy }) => {
  const onrush = await start(proxy);
  const sale = await onrush.shop.create(flashSale({ stock: 10_000, perBuyerLimit: null }));
  const { won, inDoubt } = await rush(onrush, sale, 500, (answers) => {
    if (answers % 53 === 0 && answers < 400) proxy.dropConnections();
  });
  const orders = [...won, ...(await askAgain(onrush, sale, inDoubt))];
  expect(orders).toHaveLength(500);
  expect(byId(await storedOrders(onrush.shop, sale))).toEqual(byId(orders));
  await expectCleanAudit(onrush.shop);
});

test('a database that falls silent just after the login stops the start', async ({ proxy }) => {
  void proxy.trap(engine === 'postgres' ? 'pg_backend_pid' : 'SET NAMES');
  const finished = await runOnrush(['serve', '--port', '0'], { databaseUrl: proxy.url });
  expect(finished).toMatchObject({ code: 2, stderr: expect.stringContaining('Cannot use the database') });
});
