// Each process reaches PostgreSQL through a proxy of its own, where a read of a campaign shows by the campaign's id.
import { randomUUID } from 'node:crypto';
import pg from 'pg';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { startProxy } from '../faults/proxy.js';
import { tally, times } from '../races/crowd.js';
import { flashSale, inSeconds } from '../support/campaigns.js';
import { bodyOf, callersOf, outcomeOf } from '../support/client.js';
import { eventually, untilPast } from '../support/eventually.js';
import { startProcess } from '../support/running-onrush.js';
import { createDatabase } from '../support/servers/databases.js';
import { startPostgres } from '../support/servers/postgres.js';
import { startRedis } from '../support/servers/redis.js';
import { skipWithoutPackage } from '../support/skip-without-package.js';

let [postgres, redis] = [];
const running = [];

const installed = skipWithoutPackage('postgresql', 'redis-server');
if (installed) {
  beforeAll(async () => {
    [postgres, redis] = await Promise.all([startPostgres(), startRedis()]);
  });
  afterAll(async () => {
    await Promise.all(running.map(({ server }) => server.kill()));
    for (const { proxy } of running) proxy.close();
    await Promise.all([postgres.stop(), redis.stop()]);
  });
}

/** The soonest that a reading is renewed. */
const renewalMs = 350;

describe.for([
  ['without Redis', false],
  ['with Redis', true],
])('the storefront of two processes %s', ([, onRedis]) => {
  let [databaseUrl, one, other] = [];

  async function start() {
    const proxy = await startProxy(databaseUrl);
    const env = { ONRUSH_ROLE: 'api', ONRUSH_REDIS_URL: onRedis ? redis.url : undefined };
    const server = await startProcess(proxy.url, { env });
    running.push({ server, proxy });
    const callers = callersOf(server);
    const ask = ({ id }) => callers.anonymous.get(`/v1/storefront/${id}`);
    return { server, proxy, ...callers, ask, view: async (campaign) => (await ask(campaign)).body };
  }

  if (installed) {
    beforeAll(async () => {
      databaseUrl = await createDatabase(postgres.url);
      [one, other] = await times(2, start);
    });
  }

  /** Asks both processes without a pause. Gives the answers, and the reads for each time that a reading could fall due. */
  async function press(campaign, forMs) {
    const counts = [one, other].map(({ proxy }) => proxy.count(campaign.id));
    const [answers, startedAt] = [[], Date.now()];
    await times(8, async (place) => {
      while (Date.now() < startedAt + forMs || answers.length < 100)
        answers.push(await [one, other][place % 2].ask(campaign));
    });
    const turns = Math.ceil((Date.now() - startedAt) / renewalMs) + 1;
    return { outcomes: Object.keys(tally(answers)), readsPerTurn: (counts[0]() + counts[1]()) / turns };
  }

  async function shownSale() {
    const sale = await one.shop.create(flashSale());
    for (const { view } of [one, other]) await eventually(() => view(sale), { id: sale.id, stale: false });
    return sale;
  }

  /** Creates a campaign whose event cannot enter the feed, and lets the storefront's second pass. Gives the remedy. */
  async function stallFeedAt(definition) {
    const blocker = new pg.Client(databaseUrl);
    await blocker.connect();
    await blocker.query('BEGIN; SELECT 1 FROM onrush_feed FOR UPDATE');
    await one.shop.create(definition);
    await untilPast(inSeconds(1));
    return () => blocker.end();
  }

  async function expectFewReads(campaign, outcome, shared, forMs) {
    // A process that stalls may take Redis for dead, and then rightly reads for itself.
    await eventually(
      async () => {
        const { outcomes, readsPerTurn } = await press(campaign, forMs);
        return { outcomes, readsPerTurn, few: readsPerTurn > 0 && readsPerTurn <= (shared ? 1 : 2) };
      },
      { outcomes: [outcome], few: true },
    );
  }

  test(`reads a hot campaign about twice a second ${onRedis ? 'in all' : 'each'}`, async () => {
    await expectFewReads(await shownSale(), '200', onRedis, onRedis ? 4000 : 1000);
  });

  test('reads nothing for a flood of unknown ids', async () => {
    await eventually(
      async () => {
        const prefix = randomUUID();
        const reads = one.proxy.count(prefix);
        return { ...tally(await times(50, (place) => one.ask({ id: `${prefix}-${place}` }))), reads: reads() };
      },
      { not_found: 50, reads: 0 },
    );
  });

  test('while the feed is stuck, finds a new campaign all the same, and remembers misses', async ({
    onTestFinished,
  }) => {
    const sale = flashSale();
    onTestFinished(await stallFeedAt(sale));
    expect(await outcomeOf(other.ask(sale))).toBe(200);
    await expectFewReads({ id: randomUUID() }, 'not_found', false, 700);
  });

  test('reads again after an edit, on both processes, before the reading is due', async () => {
    const sale = await shownSale();
    const readAtOf = ({ headers }) => Number(/\.(\d+)"/.exec(headers.get('etag'))?.[1]);
    for (const { ask } of [one, other]) {
      await eventually(
        async () => {
          const [before, title] = [await ask(sale), randomUUID()];
          await bodyOf(one.shop.edit(sale, { title }));
          const after = await eventually(() => ask(sale), { body: { title } });
          return { early: readAtOf(after) - readAtOf(before) < renewalMs };
        },
        { early: true },
      );
    }
  });

  test('reads a sale that is about to open before anybody asks', async () => {
    await eventually(async () => {
      const definition = flashSale({ startsAt: inSeconds(4) });
      const counts = [one, other].map(({ proxy }) => proxy.count(definition.id));
      await one.shop.create(definition);
      const reads = () => counts[0]() + counts[1]();
      const ofCreation = reads();
      await expect.poll(reads, { timeout: 4000 }).toBeGreaterThan(ofCreation + 2);
      return {};
    }, {});
  });

  test('with the database away, shows what a new process read at its start, and calls no id unknown', async () => {
    const [sale, later] = [await one.shop.create(flashSale()), flashSale()];
    const fresh = await start();
    fresh.proxy.close();
    await one.shop.create(later);
    await eventually(() => fresh.view(sale), { id: sale.id, stale: true });
    await eventually(() => fresh.anonymous.read('/v1/storefront'), { stale: true });
    await eventually(() => fresh.ask(later), { outcome: 'unavailable' });
    await fresh.server.kill();
  });

  test('with the database away, does not take an old miss for the truth', async () => {
    const sale = flashSale();
    const freeFeed = await stallFeedAt(flashSale());
    await eventually(() => other.ask(sale), { outcome: 'not_found' });
    other.proxy.close();
    await freeFeed();
    await one.shop.create(sale);
    await eventually(() => other.ask(sale), { outcome: 'unavailable' });
    await other.proxy.open();
    await eventually(() => other.ask(sale), { outcome: 200 });
  });

  if (!onRedis) return;

  test('with the database away, shows what another process has put in Redis', async () => {
    const sale = await one.shop.create(flashSale());
    other.proxy.close();
    try {
      // A read that meets the feed's invalidation of the new campaign is rightly not stored.
      await eventually(
        async () => {
          await one.view(sale);
          return { stored: await redis.command('keys', `*reading:${sale.id}`) };
        },
        { stored: [expect.any(String)] },
      );
      await eventually(() => other.view(sale), { id: sale.id, stale: true });
    } finally {
      await other.proxy.open();
    }
  });

  test.for([
    ['flushed', () => redis.command('flushall'), () => {}],
    ['dead', () => redis.halt(), () => redis.resume()],
    ['frozen', () => redis.freeze(), () => redis.thaw()],
  ])('with Redis %s, stays fresh on few reads, and fills Redis again', async ([, harm, heal]) => {
    const sale = await shownSale();
    await harm();
    try {
      await bodyOf(one.shop.edit(sale, { title: 'New' }));
      await eventually(() => other.view(sale), { title: 'New', stale: false });
      await expectFewReads(sale, '200', false, 700);
    } finally {
      await heal();
    }
    await eventually(
      async () => {
        await other.view(sale);
        const [key = 'none'] = await redis.command('keys', `*reading:${sale.id}`);
        return { stored: await redis.command('get', key) };
      },
      { stored: expect.stringContaining('New') },
    );
  });
});
