import { randomUUID } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { tally, times } from '../races/crowd.js';
import { flashSale } from '../support/campaigns.js';
import { bodyOf, outcomeOf } from '../support/client.js';
import { eventually } from '../support/eventually.js';
import { openSocket, refusedUpgrade } from '../support/live-socket.js';
import { useRedis, withAndWithoutRedis } from '../support/optional-redis.js';
import { askPass } from '../support/protection.js';
import { useOnrush } from '../support/running-onrush.js';
import { usualTimeouts } from '../support/timeouts.js';

/** Too slow to give a turn back within a test. */
const burstOf = (burst) => ({ perSecond: 0.001, burst });
const windowOf = (limit) => ({ limit, windowSeconds: 3600 });
const from = (address) => ({ 'x-forwarded-for': address });
const openSale = () => flashSale({ stock: 100_000, perBuyerLimit: null });

/** What a test does with two processes. */
function onBoth(onrush) {
  const onEither = (place) => (place % 2 === 0 ? onrush : onrush.second);
  return {
    onEither,

    async setRates(rates) {
      const changes = { buyerRate: null, addressRate: null, ...rates };
      const { version } = await bodyOf(onrush.shop.patch('/v1/settings', changes));
      await eventually(() => onrush.second.shop.read('/v1/settings'), { version });
    },

    async floodOfNewBuyer(sale) {
      const id = randomUUID();
      return tally(await times(12, (place) => onEither(place).buyer(id).claim(sale)));
    },
  };
}

withAndWithoutRedis({ rateLimited: true, env: { ONRUSH_TRUST_PROXY: 'loopback' } }, (onrush, redis) => {
  const { shop, buyer, servers } = onrush;
  const { onEither, setRates, floodOfNewBuyer } = onBoth(onrush);
  const counters = redis ? 1 : 2;

  test('by default a flooding buyer is refused, and nobody else', async () => {
    const sale = await shop.create(openSale());
    const [flood, others] = await Promise.all([
      times(120, () => buyer('flooder').claim(sale)),
      times(30, () => buyer().claim(sale)),
    ]);
    expect(tally(others)).toEqual({ 201: 30 });
    expect(flood.find(({ outcome }) => outcome === 'rate_limited').headers.get('retry-after')).toBe('1');
  });

  test(`a changed rate holds on both processes, counted ${redis ? 'together' : 'by each'}`, async () => {
    const sale = await shop.create(openSale());
    for (const burst of [2, 4]) {
      await setRates({ buyerRate: burstOf(burst) });
      expect(await floodOfNewBuyer(sale)).toEqual({ 201: burst * counters, rate_limited: 12 - burst * counters });
    }
    await setRates({});
    expect(await floodOfNewBuyer(sale)).toEqual({ 201: 12 });
  });

  test('claims, challenges, passes and reads each have their own counts, and the shop has none', async () => {
    await setRates({ buyerRate: burstOf(2), addressRate: windowOf(3) });
    const sale = await shop.create(flashSale({ perBuyerLimit: null, protection: { captcha: 'pow' } }));
    const alice = buyer('alice');
    for (const [call, outcome] of [
      [() => alice.get('/v1/orders'), 200],
      [() => alice.post(`/v1/campaigns/${sale.id}/challenges`), 201],
      [() => askPass(alice, sale), 'captcha_failed'],
      [() => alice.claim(sale), 'pass_required'],
    ]) {
      expect(tally(await times(4, call))).toEqual({ [outcome]: 2, rate_limited: 2 });
    }
    expect(tally(await times(6, () => shop.claim(sale, { buyerId: 'alice' })))).toEqual({ 201: 6 });
  });

  test("a flooding buyer does not use up the neighbours' turns at an address", async () => {
    await setRates({ buyerRate: burstOf(2), addressRate: windowOf(5) });
    const sale = await shop.create(openSale());
    await times(20, () => buyer('noisy').claim(sale, {}, from('192.0.2.1')));
    expect(tally(await times(5, () => buyer().claim(sale, {}, from('192.0.2.1'))))).toEqual({
      201: 3,
      rate_limited: 2,
    });
  });

  test('an address has one window, over both processes if there is Redis', async () => {
    await setRates({ addressRate: windowOf(3) });
    const sale = await shop.create(openSale());
    const answers = await times(12, (place) => onEither(place).buyer().claim(sale, {}, from('2001:db8:ffff::1')));
    expect(tally(answers)).toEqual({ 201: 3 * counters, rate_limited: 12 - 3 * counters });
  });

  test.each([
    ['changing ports', (n) => `192.0.2.7:${4000 + n}`, '192.0.2.8:4000'],
    ['what the client put in front', (n) => `198.51.100.${n}, 192.0.2.9`, '192.0.2.10'],
    ['IPv4 written as IPv6', (n) => (n % 2 ? '192.0.2.11' : '::ffff:192.0.2.11'), '::ffff:192.0.2.12'],
    ['one IPv6 prefix', (n) => (n % 2 ? `2001:db8:0:1::${n}` : `[2001:DB8:0:1:${n}::]:${4000 + n}`), '2001:db8:0:2::1'],
    ['a second proxy, with its port', (n) => `192.0.2.13, 127.0.0.1:${4000 + n}`, '192.0.2.14, 127.0.0.1:4000'],
    ['text that is no address', (n) => `nonsense-${n}`, '192.0.2.15'],
  ])('behind a trusted proxy it is one address despite %s', async (_, addressOf, neighbour) => {
    await setRates({ addressRate: windowOf(2) });
    const view = (address) => onrush.anonymous.send('GET', '/v1/storefront', undefined, from(address));
    expect(tally(await times(6, (place) => view(addressOf(place))))).toEqual({ 200: 2, rate_limited: 4 });
    expect(await outcomeOf(view(neighbour))).toBe(200);
  });

  test('opening a socket counts towards the address', async () => {
    await setRates({ addressRate: windowOf(2) });
    const options = { headers: from('192.0.2.20') };
    await times(2, () => openSocket(servers[0], options));
    expect(await refusedUpgrade(servers[0], options)).toMatchObject({
      status: 429,
      headers: { 'retry-after': expect.stringMatching(/^3\d{3}$/) },
      body: { code: 'rate_limited' },
    });
    await openSocket(servers[0], { headers: from('192.0.2.21') });
  });
});

describe('with a Redis that fails', () => {
  const redis = useRedis();
  const onrush = useOnrush({ processes: 2, env: Object.assign(redis.env, usualTimeouts) });
  const { setRates, floodOfNewBuyer } = onBoth(onrush);

  test.each([
    ['frozen', 'freeze', 'thaw'],
    ['dead', 'halt', 'resume'],
  ])('while Redis is %s, sales go on and each process counts for itself', async (_, fail, mend) => {
    await setRates({ buyerRate: burstOf(2) });
    const sale = await onrush.shop.create(openSale());
    await redis.server[fail]();
    const whileAway = await floodOfNewBuyer(sale).finally(redis.server[mend]);
    expect(whileAway).toEqual({ 201: 4, rate_limited: 8 });
    await eventually(() => floodOfNewBuyer(sale), { 201: 2, rate_limited: 10 });
  });
});

describe('with no trusted proxy', () => {
  const { shop, buyer } = useOnrush();

  test('a forged X-Forwarded-For is ignored', async () => {
    const sale = await shop.create(openSale());
    await bodyOf(shop.patch('/v1/settings', { addressRate: windowOf(2) }));
    const answers = await times(6, (place) => buyer().claim(sale, {}, from(`192.0.2.${place}`)));
    expect(tally(answers)).toEqual({ 201: 2, rate_limited: 4 });
  });
});
