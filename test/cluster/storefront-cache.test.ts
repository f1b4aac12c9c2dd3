// Each process reaches PostgreSQL through a proxy of its own, where a read of a campaign shows by the campaign's id.

import { randomUUID } from 'node:crypto';
import pg from 'pg';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { startProxy } from '../faults/proxy.js';
import { tally, times } from '../races/crowd.js';
import { flashSale, inSeconds, scheduled } from '../support/campaigns.js';
import { bodyOf, callersOf, outcomeOf } from '../support/client.js';
import { eventually, untilPast } from '../support/eventually.js';
import { startProcess } from '../support/running-onrush.js';
import { createDatabase, queryOnce } from '../support/servers/databases.js';
import { startPostgres } from '../support/servers/postgres.js';
import { startRedis } from '../support/servers/redis.js';
import { skipWithoutPackage } from '../support/skip-without-package.js';
import { longTimeouts, usualTimeouts } from '../support/timeouts.js';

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

const timeless = { nodeFlags: [`--import=${new URL('./timeless-storefront.js', import.meta.url)}`] };

describe.for([
  ['without Redis', false],
  ['with Redis', true],
])('the storefront of two processes %s', ([, onRedis]) => {
  let [databaseUrl, one, other] = [];

  async function start({ timeouts = longTimeouts, nodeFlags = [] } = {}) {
    const proxy = await startProxy(databaseUrl);
    const env = { ...timeouts, ONRUSH_ROLE: 'api', ONRUSH_REDIS_URL: onRedis ? redis.url : undefined };
    const server = await startProcess(proxy.url, { env, nodeFlags });
    running.push({ server, proxy });
    const callers = callersOf(server);
    const ask = ({ id }) => callers.anonymous.get(`/v1/storefront/${id}`);
    return { server, proxy, ...callers, ask, view: async (campaign) => (await ask(campaign)).body };
  }

  if (installed) {
    beforeAll(async () => {
      databaseUrl = await createDatabase(postgres.url);
      [one, other] = await times(2, () => start());
    });
  }

  /** Two more processes, until the end of the test. */
  async function ownPair(options) {
    const pair = await times(2, () => start(options));
    for (const { server } of pair) onTestFinished(async () => void (await server.kill()));
    return pair;
  }

  /** Asks two processes without a pause. Gives the answers, and the reads for each time that a reading could fall due. */
  async function press(pair, campaign, forMs) {
    const counts = pair.map(({ proxy }) => proxy.count(campaign.id));
    const reads = () => counts[0]() + counts[1]();
    const [answers, startedAt] = [[], Date.now()];
    await times(8, async (place) => {
      while (Date.now() < startedAt + forMs || answers.length < 100 || reads() === 0)
        answers.push(await pair[place % 2].ask(campaign));
    });
    const turns = Math.ceil((Date.now() - startedAt) / renewalMs) + 1;
    return { outcomes: Object.keys(tally(answers)), readsPerTurn: reads() / turns };
  }

  async function shownSale(pair) {
    const sale = await pair[0].shop.create(flashSale());
    for (const { view } of pair) await eventually(() => view(sale), { id: sale.id });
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

  async function expectFewReads(pair, campaign, outcome, shared, forMs) {
    const { outcomes, readsPerTurn } = await press(pair, campaign, forMs);
    expect(outcomes).toEqual([outcome]);
    expect(readsPerTurn).toBeLessThanOrEqual(shared ? 1 : 2);
  }

  test(`reads a hot campaign about twice a second ${onRedis ? 'in all' : 'each'}`, async () => {
    await expectFewReads([one, other], await shownSale([one, other]), '200', onRedis, onRedis ? 4000 : 1000);
  });

  test('reads nothing for a flood of unknown ids', async () => {
    const { server, proxy, ask } = await start(timeless);
    onTestFinished(async () => void (await server.kill()));
    async function askForUnknown(count) {
      const prefix = randomUUID();
      const reads = proxy.count(prefix);
      return { ...tally(await times(count, (place) => ask({ id: `${prefix}-${place}` }))), reads: reads() };
    }
    // A new process fills its filter in the background.
    await eventually(() => askForUnknown(1), { reads: 0 });
    expect(await askForUnknown(50)).toEqual({ not_found: 50, reads: 0 });
  });

  test('while the feed is stuck, finds a new campaign all the same, and remembers misses', async () => {
    const sale = flashSale();
    onTestFinished(await stallFeedAt(sale));
    expect(await outcomeOf(other.ask(sale))).toBe(200);
    await expectFewReads([one, other], { id: randomUUID() }, 'not_found', false, 700);
  });

  test('reads again after an edit, on both processes, though the reading is not due', async () => {
    const pair = await ownPair(timeless);
    const sale = await shownSale(pair);
    // Nothing renews it.
    for (const { view } of pair) await eventually(() => view(sale), { stale: true });
    await bodyOf(pair[0].shop.edit(sale, { title: 'New' }));
    expect(await pair[0].view(sale)).toMatchObject({ title: 'New' });
    await eventually(() => pair[1].view(sale), { title: 'New' });
  });

  test('reads a sale that is about to open before anybody asks', async () => {
    const { id } = await one.shop.create(flashSale(scheduled()));
    const counts = [one, other].map(({ proxy }) => proxy.count(id));
    const startIn = (ms) =>
      queryOnce(databaseUrl, `UPDATE onrush_campaigns SET starts_at = ${Date.now() + ms} WHERE id = '${id}'`);
    // It stays about to open for as long as this takes. Its creation's last steps may count once or twice.
    await expect.poll(() => startIn(4000).then(() => counts[0]() + counts[1]())).toBeGreaterThan(2);
    await startIn(600_000);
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
    const [one, other] = await ownPair({ timeouts: usualTimeouts });
    const sale = await shownSale([one, other]);
    await harm();
    try {
      await bodyOf(one.shop.edit(sale, { title: 'New' }));
      await eventually(() => other.view(sale), { title: 'New', stale: false });
      await expectFewReads([one, other], sale, '200', false, 700);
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
