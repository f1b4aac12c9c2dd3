import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { mutated } from '../fuzz/fuzzing.js';
import { clockReaches } from '../races/crowd.js';
import { draw, flashSale, groupBuy, inSeconds, redPacket } from '../support/campaigns.js';
import { bodyOf, outcomeOf } from '../support/client.js';
import { idsOf } from '../support/entries.js';
import { eventually, untilPast } from '../support/eventually.js';
import { useOnrush } from '../support/running-onrush.js';

const { shop, buyer, anonymous, second } = useOnrush({ processes: 2 });

const view = ({ id }, caller = anonymous) => caller.read(`/v1/storefront/${id}`);

describe.concurrent('the storefront', () => {
  const common =
    'id kind status title description imageUrl checkoutUrl currency startsAt endsAt shopOnly protection version';
  const ofSale = 'items perBuyerLimit maxUnpaidHolds payWithinSeconds discount limitBy waves wave nextWave';

  test.for([
    ['flash sale', flashSale, `${ofSale} free waitingList offerWithinSeconds`],
    ['draw', draw, `${ofSale} free offerWithinSeconds drawAt publicSource`],
    [
      'group buy',
      groupBuy,
      `${ofSale} teamSize formWithinSeconds minTeamSize leaderDiscount`,
      { onlyMembersJoin: false },
    ],
    ['red packet', redPacket, 'total shares split remainingAmount remainingShares bestLuckOrderId'],
  ])('shows a fixed list of the fields of a %s, to the shop too', async ([, define, own, derived]) => {
    const campaign = await shop.create(define({ metadata: { margin: 1 }, audience: await shop.nobody([]) }));
    const shown = Object.fromEntries(`${common} ${own}`.split(' ').map((field) => [field, campaign[field]]));
    for (const caller of [anonymous, buyer(), shop]) {
      expect(await view(campaign, caller)).toEqual({
        ...shown,
        ...derived,
        serverTime: expect.any(String),
        stale: expect.any(Boolean),
      });
    }
  });

  test('drops a voided campaign from every list, and shows by its id that it is called off', async () => {
    const sale = await shop.create(flashSale());
    const isListed = async (query) =>
      (await anonymous.list('/v1/storefront', { from: sale.createdAt, ...query })).some(({ id }) => id === sale.id);
    expect(await isListed({})).toBe(true);
    await shop.void(sale, false);
    for (const query of [{}, { kind: 'flash_sale' }, { status: 'voided' }, { status: 'ended' }])
      await vi.waitUntil(async () => !(await isListed(query)), 30_000);
    expect(await view(sale, anonymous)).toMatchObject({ status: 'voided' });
  });

  test('lists only the listed campaigns, and shows the others by their id', async () => {
    const [listed, unlisted] = [await shop.create(flashSale()), await shop.create(flashSale({ listed: false }))];
    const ids = idsOf(await anonymous.list('/v1/storefront', { from: listed.createdAt, kind: 'flash_sale' }));
    expect(ids).toContain(listed.id);
    expect(ids).not.toContain(unlisted.id);
    expect((await view(unlisted)).id).toBe(unlisted.id);
  });

  test('may be cached by anyone, for a second at most', async () => {
    const { id } = await shop.create(flashSale());
    const { headers } = await anonymous.get(`/v1/storefront/${id}`);
    expect(headers.get('cache-control')).toBe('public, max-age=0, s-maxage=1');
  });

  const tagged = (sale) =>
    vi.waitUntil(async () => (await anonymous.get(`/v1/storefront/${sale.id}`)).headers.get('etag'), 30_000);
  const revalidate = (sale, tag, caller = anonymous) =>
    caller.send('GET', `/v1/storefront/${sale.id}`, undefined, { 'if-none-match': tag });

  test('confirms a copy on any process, but not one whose time is two seconds old', async () => {
    const sale = await shop.create(flashSale());
    const confirmed = await eventually(async () => revalidate(sale, await tagged(sale), second.anonymous), {
      status: 304,
      body: undefined,
    });
    expect(confirmed.headers.get('cache-control')).toBe('public, max-age=0, s-maxage=1');
    await untilPast(inSeconds(2.1));
    expect(await outcomeOf(revalidate(sale, confirmed.headers.get('etag')))).toBe(200);
  });

  test('confirms no copy whose tag is damaged in its version', async () => {
    const sale = await shop.create(flashSale());
    const [, version, rest] = /^W\/"(.*)(\.\d+")$/.exec(await tagged(sale));
    const damaged = mutated(fc.constant(version)).filter((text) => /^[ -~]*$/.test(text) && !text.includes(version));
    for (const text of fc.sample(damaged, { seed: 1, numRuns: 30 }))
      expect(await outcomeOf(revalidate(sale, `W/"${text}${rest}`))).toBe(200);
  });

  test('does not confirm a copy from before an edit', async () => {
    const sale = await shop.create(flashSale());
    const tag = await tagged(sale);
    await bodyOf(shop.edit(sale, { title: 'New' }));
    await eventually(() => view(sale), { title: 'New' });
    expect(await outcomeOf(revalidate(sale, tag))).toBe(200);
  });

  test('does not confirm a copy from before the start, from the first moment of the sale', async () => {
    const sale = await shop.create(flashSale({ startsAt: inSeconds(3) }));
    const early = await anonymous.get(`/v1/storefront/${sale.id}`);
    await clockReaches(sale.startsAt, -150);
    const late = await anonymous.get(`/v1/storefront/${sale.id}`);
    // The later a copy, the harder the case, but a slow machine may miss the last moment.
    const tag = [late, early].find(({ body }) => body.status === 'scheduled').headers.get('etag');
    await clockReaches(sale.startsAt, 10);
    expect(await revalidate(sale, tag)).toMatchObject({ status: 200, body: { status: 'live' } });
  });

  test('gives the present time with a view from its cache', async () => {
    const sale = await shop.create(flashSale());
    await view(sale);
    const before = inSeconds(0.2);
    await untilPast(before);
    expect(Date.parse((await view(sale)).serverTime)).toBeGreaterThanOrEqual(Date.parse(before) - 2);
  });

  test('shows a campaign that was asked for before it existed', async () => {
    const definition = flashSale();
    expect(await outcomeOf(anonymous.get(`/v1/storefront/${definition.id}`))).toBe('not_found');
    await shop.create(definition);
    await eventually(() => view(definition), { id: definition.id });
  });

  test.for([
    ['an edit', (sale) => shop.edit(sale, { title: 'New' }), { title: 'New' }],
    ['a claim', (sale) => buyer().win(sale), { items: [{ available: 9, held: 1 }] }],
    ['a void', (sale) => bodyOf(shop.void(sale, false)), { status: 'voided' }],
  ])('shows %s on another process within a second, and keeps showing it', async ([, change, expected]) => {
    const sale = await shop.create(flashSale());
    await eventually(() => view(sale, second.anonymous), { id: sale.id });
    let [dueAt, fresh] = [Number.POSITIVE_INFINITY, 0];
    const poll = async () => {
      const askedAt = Date.now();
      const shown = await view(sale, second.anonymous);
      if (askedAt <= dueAt || shown.stale) return;
      expect(shown).toMatchObject(expected);
      fresh++;
    };
    await poll();
    await Promise.all([poll(), change(sale), poll()]);
    dueAt = Date.now() + 1000;
    while (fresh < 20) await poll();
  });
});
