import { unwrap } from 'onrush/client';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { flashSale } from '../support/campaigns.js';
import { useOnrush } from '../support/running-onrush.js';
import { type RedisServer, startRedis } from '../support/servers/redis.js';
import { skipWithoutPackage } from '../support/skip-without-package.js';
import { clientsOf } from './clients.js';

const env = {};
let redis: RedisServer;
if (skipWithoutPackage('redis-server')) {
  beforeAll(async () => {
    redis = await startRedis();
    env.ONRUSH_REDIS_URL = redis.url;
  });
  afterAll(() => redis.stop());
}
const onrush = useOnrush({ env, rateLimited: true });
const { shop, buyer, open } = clientsOf(onrush.servers);

/** A claim goes the direct way whenever Redis is slow to answer, so this asks until one is queued. */
const untilQueued = (claim) =>
  vi.waitFor(
    async () => {
      const { outcome, queued } = await claim(await open(flashSale({ intake: 'queued' })));
      expect(queued).toBe(true);
      return outcome;
    },
    { timeout: 40_000 },
  );

describe.concurrent('buy', () => {
  test('waits out a ticket', async () => {
    const result = await untilQueued(async (id) => {
      const onProgress = vi.fn();
      const outcome = await buyer('ann').buy(id, {}, { onProgress });
      return { outcome, queued: onProgress.mock.lastCall?.[0].step === 'queued' };
    });
    expect(result).toMatchObject({ ok: true, data: { state: 'held', buyerId: 'ann', amount: 9900 } });
  });

  test('a ticket that loses becomes a refusal', async () => {
    const ticket = await untilQueued(async (id) => {
      // A claim with a key, as the client's own have, would be refused before it got a ticket.
      const { body, status } = await onrush.buyer('bo').claim({ id }, { expectedAmount: 1 });
      return { outcome: body, queued: status === 202 };
    });
    expect(await buyer('bo').waitForTicket(ticket)).toMatchObject({ ok: false, code: 'price_changed' });
  });

  test('proves work, waits in the room and claims at the pass; the same key then needs none of it', async () => {
    const protection = { captcha: 'pow', waitingRoom: { admitPerSecond: 100 } };
    const id = await open(flashSale({ protection, paused: true }));
    const steps = [];
    function onProgress({ step, standing }) {
      steps.push(standing?.state ?? step);
      if (standing) void shop().editCampaign(id, { paused: false });
    }
    const order = unwrap(await buyer('cy').buy(id, {}, { onProgress, idempotencyKey: 'tap' }));
    expect(steps.slice(0, 2)).toEqual(['proving', 'paused']);
    expect(steps.lastIndexOf('proving')).toBe(0);
    steps.length = 0;
    expect(unwrap(await buyer('cy').buy(id, {}, { onProgress, idempotencyKey: 'tap' }))).toEqual(order);
    expect(steps).toEqual([]);
  }, 150_000);

  test('shows a new image after each wrong answer, three in all', async () => {
    const id = await open(flashSale({ protection: { captcha: 'image' } }));
    const solveImage = vi.fn(async () => 'wrong!');
    expect(await buyer('di').buy(id, {}, { solveImage })).toMatchObject({ code: 'captcha_failed' });
    expect(solveImage.mock.calls).toEqual(
      [0, 1, 2].map((failures) => [expect.stringMatching(/^data:image/), failures]),
    );
    expect((await buyer('di').buy(id)).detail).toContain('solveImage');
  });

  test('a signal ends the wait in the room', async () => {
    const id = await open(flashSale({ protection: { waitingRoom: { admitPerSecond: 1 } }, paused: true }));
    const leaving = new AbortController();
    const options = { signal: leaving.signal, onProgress: () => leaving.abort('enough') };
    await expect(buyer('ed').buy(id, {}, options)).rejects.toBe('enough');
  });

  test("calls past the buyer's rate limit wait their turn", async () => {
    const client = buyer('flo', { retries: 10 });
    const results = await Promise.all(Array.from({ length: 15 }, () => client.listOrders()));
    expect(results.filter(({ ok }) => !ok)).toEqual([]);
  });
});
