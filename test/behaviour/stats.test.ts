import { expect, test } from 'vitest';
import { idFloor } from '../../src/database/sortable-ids.js';
import { briefHolds, flashSale, redPacket, scheduled } from '../support/campaigns.js';
import { bodyOf, callersOf, withKey } from '../support/client.js';
import { claimsOf, pluck, sumOf } from '../support/entries.js';
import { eventually, untilExpired } from '../support/eventually.js';
import { askPass, standingOf, winWithPass, withRoom } from '../support/protection.js';
import { startProcess, useOnrush } from '../support/running-onrush.js';

const { shop, buyer, anonymous, second, database } = useOnrush({ processes: 2 });

const statsOf = ({ id }, query?: object) => shop.read(`/v1/campaigns/${id}/stats`, query);

async function untilClaims(campaign, claims) {
  await expect.poll(async () => (await statsOf(campaign)).claims).toEqual(claims);
  return statsOf(campaign);
}

const inPoints = ({ points }, outcome: string) => sumOf(points.map(({ claims }) => claims[outcome] ?? 0));
const iso = (time: number) => new Date(time).toISOString();

const countRows = async (table: string, where: string) =>
  Number((await database.query(`SELECT count(*) AS n FROM ${table} WHERE ${where}`))[0].n);

/** Stands for a sale that has been refusing one claim at each of these times. */
function refusedAt({ id }, times: number[]) {
  const rows = times.map((time) => `('${id}', '${idFloor(time)}', '{"paused":1}')`);
  return database.query(`INSERT INTO onrush_loose_counts (campaign_id, id, counts) VALUES ${rows.join()}`);
}

test('a campaign with no claims has empty statistics, and an unknown one has none', async () => {
  expect(await statsOf(await shop.create(flashSale()))).toEqual({
    serverTime: expect.any(String),
    stepSeconds: 1,
    points: [],
    claims: {},
    won: 0,
    paid: 0,
    revenue: 0,
    waitingRoom: null,
    waves: [],
  });
  expect(await shop.get('/v1/campaigns/missing/stats')).toMatchObject({ outcome: 'not_found' });
});

test("claims of both processes are summed by outcome, and neither a replay nor a stranger's request counts", async () => {
  const sale = await shop.create(flashSale({ stock: 5 }));
  const key = withKey();
  await buyer('ann').win(sale, {}, key);
  await bodyOf(second.buyer('ann').claim(sale, {}, key), 200);
  await second.buyer('ann').claim(sale);
  await anonymous.claim(sale);
  await buyer().quote(sale, { quantity: 9 });
  await buyer().claim(sale, { quantity: 0 });
  await winWithPass(second.buyer(), sale);
  await second.shop.claimInBulk(sale, claimsOf(6));
  await shop.post(`/v1/campaigns/${sale.id}/bulk-claims`, { claims: claimsOf(3) }, withKey());
  await buyer().claim(sale);

  const claims = { won: 5, limit_reached: 1, invalid_request: 4, sold_out: 4 };
  const stats = await untilClaims(sale, claims);
  for (const [outcome, count] of Object.entries(claims)) expect(inPoints(stats, outcome)).toBe(count);
  expect(pluck(stats.points, 'at')).toEqual([...new Set(pluck(stats.points, 'at'))].sort());
  expect(stats).toMatchObject({ won: 5, stepSeconds: 1 });
});

test('claims that the rate limit turns away are counted, but not under made-up ids', async () => {
  const sale = await shop.create(flashSale(scheduled()));
  await bodyOf(shop.patch('/v1/settings', { buyerRate: { perSecond: 1, burst: 1 } }));
  const eager = buyer();
  const claimed = (id) => eager.claim({ id });
  await eventually(() => claimed('made-up'), { outcome: 'rate_limited' });
  await Promise.all(['made-up-too', '%00'].map(claimed));
  const outcomes = pluck(await Promise.all(Array(5).fill(sale.id).map(claimed)), 'outcome');
  await bodyOf(shop.patch('/v1/settings', { buyerRate: null }));
  for (const callers of [{ buyer }, second]) {
    const patient = callers.buyer();
    const burst = () => Promise.all([1, 2, 3, 4, 5].map(() => patient.claim({ id: 'made-up' })));
    await eventually(burst, Array(5).fill({ outcome: 'not_found' }));
  }

  const limited = outcomes.filter((outcome) => outcome === 'rate_limited').length;
  expect(limited).toBeGreaterThan(0);
  await eventually(() => statsOf(sale), { claims: { rate_limited: limited } });
  expect(await countRows('onrush_loose_counts', 'campaign_id NOT IN (SELECT id FROM onrush_campaigns)')).toBe(0);
});

test('the totals follow the ledger at once, through lapses, late payments and refunds', async () => {
  const items = [
    { sku: 'a', price: 100, stock: 10 },
    { sku: 'b', price: 1000, stock: 10 },
  ];
  const sale = await shop.create(flashSale({ items, perBuyerLimit: 3, ...briefHolds }));
  await shop.sell(sale, { sku: 'a', quantity: 3 });
  const refunded = await second.shop.sell(sale, { sku: 'b' });
  const late = await buyer().win(sale, { sku: 'b', quantity: 2 });
  expect(await statsOf(sale)).toMatchObject({ won: 3, paid: 2, revenue: 1300 });
  await bodyOf(shop.refund(refunded, false));
  await untilExpired(shop, late);
  expect(await statsOf(sale)).toMatchObject({ won: 3, paid: 1, revenue: 300 });
  for (const reference of ['late', 'late', 'twice']) await bodyOf(shop.pay(late, { reference }));
  expect(await statsOf(sale)).toMatchObject({ won: 3, paid: 2, revenue: 2300 });
  await expect.poll(async () => sumOf(pluck((await statsOf(sale)).points, 'paid'))).toBe(3);
  await bodyOf(shop.void(sale, true));
  expect(await statsOf(sale)).toMatchObject({ won: 3, paid: 0, revenue: 0 });
});

test("a packet's share is paid once it is settled", async () => {
  const packet = await shop.create(redPacket());
  const [share] = await shop.winInBulk(packet, claimsOf(2));
  await bodyOf(shop.settle(share));
  expect(await untilClaims(packet, { won: 2 })).toMatchObject({ won: 2, paid: 1, revenue: share.amount });
});

test('revenue that outgrows exact numbers stays at their limit, and payments go on', async () => {
  const sale = await shop.create(flashSale({ price: 100_000_000_000, stock: 100_000, perBuyerLimit: 10_000 }));
  for (let sold = 0; sold < 10; sold++) await shop.sell(sale, { quantity: 10_000 });
  expect(await statsOf(sale)).toMatchObject({ paid: 10, revenue: Number.MAX_SAFE_INTEGER });
});

test('the waiting room is counted before and after it opens', async () => {
  const sale = await shop.create(flashSale({ ...scheduled(), ...withRoom(1000) }));
  expect((await statsOf(sale)).waitingRoom).toEqual({ waiting: 0, admitted: 0 });
  for (const name of ['ann', 'bob', 'cat']) await standingOf(second.buyer(name), sale);
  expect((await statsOf(sale)).waitingRoom).toEqual({ waiting: 3, admitted: 0 });
  await bodyOf(shop.edit(sale, { startsAt: iso(Date.now()) }));
  await eventually(() => askPass(buyer('ann'), sale), { status: 201 });
  await eventually(() => statsOf(sale), { waitingRoom: { waiting: 0, admitted: 3 } });
});

test('a process that stops stores its last counts', async () => {
  const sale = await shop.create(flashSale({ stock: 1 }));
  const server = await startProcess(database.url);
  await callersOf(server).shop.claimInBulk(sale, claimsOf(3));
  await server.terminate();
  expect((await statsOf(sale)).claims).toEqual({ won: 1, sold_out: 2 });
});

test('a long curve has wider steps, a part of it has finer ones, and adding up changes neither', async () => {
  const sale = await shop.create(flashSale());
  const start = (Math.floor(Date.now() / 60_000) - 30) * 60_000;
  await refusedAt(
    sale,
    Array.from({ length: 300 }, (_, place) => start + place * 5000),
  );
  const curve = async (from: number, to: number) => {
    const { stepSeconds, points } = await statsOf(sale, { from: iso(start + from), to: iso(start + to) });
    return { stepSeconds, points };
  };
  const curves = () => Promise.all([curve(0, 1_500_000), curve(5000, 15_000), curve(0, 605_000), curve(5500, 5200)]);
  const before = await curves();
  expect(before.map(({ stepSeconds, points }) => [stepSeconds, points.length])).toEqual([
    [5, 300],
    [1, 2],
    [2, 122],
    [1, 0],
  ]);
  expect(before[1].points[0]).toEqual({ at: iso(start + 5000), claims: { paused: 1 }, paid: 0 });

  let won = 0;
  while ((await countRows('onrush_loose_counts', `campaign_id = '${sale.id}'`)) >= 60 && won < 10) {
    await Promise.all([buyer().win(sale), second.buyer().win(sale)]);
    won += 2;
    await untilClaims(sale, { paused: 300, won });
  }
  expect(await countRows('onrush_loose_counts', `campaign_id = '${sale.id}'`)).toBeLessThan(60);
  expect(await curves()).toEqual(before);
  const whole = await statsOf(sale);
  expect([whole.stepSeconds, inPoints(whole, 'paused'), inPoints(whole, 'won')]).toEqual([5, 300, won]);
});

test('after 30 days a curve is kept by the minute', async () => {
  const sale = await shop.create(flashSale());
  const start = (Math.floor(Date.now() / 60_000) - 31 * 1440) * 60_000;
  await refusedAt(
    sale,
    Array.from({ length: 90 }, (_, place) => start + place * 1000),
  );
  await buyer().win(sale);
  const old = `campaign_id = '${sale.id}' AND starts_at BETWEEN ${start} AND ${start + 90_000}`;
  await expect.poll(() => countRows('onrush_count_sums', `${old} AND step_seconds = 60`)).toBe(2);
  await expect.poll(() => countRows('onrush_count_sums', `${old} AND step_seconds < 60`)).toBe(0);
  expect(await statsOf(sale, { to: iso(start + 3_600_000) })).toMatchObject({
    stepSeconds: 60,
    points: [{ claims: { paused: 60 } }, { claims: { paused: 30 } }],
    claims: { paused: 90, won: 1 },
  });
});
