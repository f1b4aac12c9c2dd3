import { describe, expect } from 'vitest';
import { startProxy } from '../faults/proxy.js';
import { tally, times } from '../races/crowd.js';
import { bodyOf, outcomeOf, withKey } from '../support/client.js';
import { eventually, until } from '../support/eventually.js';
import { startPostgres } from '../support/servers/postgres.js';
import { skipWithoutPackage } from '../support/skip-without-package.js';
import { decided, queuedSale, secondsToDecide, ticketOf } from './claims.js';
import { testOn, useServers } from './deployment.js';

const servers = useServers('redis');
const test = testOn(servers);

const capAt = (shop, intakePerSecond) => bodyOf(shop.patch('/v1/settings', { intakePerSecond }));

describe.concurrent('intakePerSecond', { timeout: 120_000 }, () => {
  test('is shared by all workers', async ({ start }) => {
    const { shop, buyer } = await start('api');
    const sale = await queuedSale(shop, { stock: 100 });
    await capAt(shop, 10);
    await times(2, () => start('worker'));
    const startedAt = Date.now();
    const tickets = [];
    // One by one, so that there are more messages than one worker takes at a time.
    while (tickets.length < 50) tickets.push(await ticketOf(buyer().claim(sale)));
    for (const ticket of tickets) expect(await decided(shop, ticket)).toMatchObject({ state: 'held' });
    expect(Date.now() - startedAt).toBeGreaterThan(4000);
  });

  test('lets in no more than get their turn in time, and can be lifted while they wait', async ({ start }) => {
    const { shop, buyer } = await start('api');
    const sale = await queuedSale(shop, { stock: 100 });
    await capAt(shop, 1);
    const answers = await times(70, () => buyer().claim(sale));
    const tickets = answers.filter(({ status }) => status === 202);
    const [given, turns] = [tickets.length, secondsToDecide(tickets[0].body)];
    expect(tally(answers)).toEqual({ 202: given, busy: 70 - given });
    expect(given).toBeLessThan(turns);
    expect(given).toBeGreaterThan(turns * (2 / 3));
    await start('worker');
    await until(async () => expect((await shop.stock(sale)).held).toBeGreaterThan(0));
    expect((await shop.stock(sale)).held).toBeLessThan(given);
    await capAt(shop, null);
    // At the old pace this would take longer than the test waits.
    await until(async () => expect((await shop.stock(sale)).held).toBe(given));
  });
});

describe('while the database is away', { timeout: 120_000 }, () => {
  skipWithoutPackage('postgresql');

  const testOnPostgres = test.extend({
    async database({ task: _ }, use) {
      const postgres = await startPostgres();
      const proxy = await startProxy(postgres.url);
      await use(proxy);
      proxy.close();
      await postgres.stop();
    },
  });

  testOnPostgres('tickets are given, and none is lost', async ({ start, database }) => {
    const { shop, buyer } = await start();
    const sale = await queuedSale(shop, { stock: 1000 });
    await decided(shop, await ticketOf(buyer().claim(sale)));

    database.close();
    const tickets = await times(20, (place) => ticketOf(buyer().claim(sale, {}, place % 2 ? withKey() : {})));
    // Until the worker has tried and failed.
    await until(async () => expect(await servers.redis.command('keys', '*{queue:intake}:attempts')).toHaveLength(1));
    expect(await outcomeOf(shop.get(`/v1/orders/${tickets[0].id}`))).toBe('unavailable');

    await database.open();
    for (const ticket of tickets) await eventually(() => shop.order(ticket), { state: 'held' });
  });
});
