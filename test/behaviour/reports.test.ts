import { createClient, unwrap } from 'onrush/client';
import { expect, test } from 'vitest';
import { briefHolds, flashSale, groupBuy, inSeconds, redPacket, twoItems } from '../support/campaigns.js';
import { bodyOf, withKey } from '../support/client.js';
import { claimsOf, pluck } from '../support/entries.js';
import { untilExpired } from '../support/eventually.js';
import { copyOf, rowsOfRehearsals } from '../support/rehearsals.js';
import { useOnrush } from '../support/running-onrush.js';
import { expectReportToMatchRows } from '../support/sales-report.js';
import { apiKey } from '../support/servers/onrush.js';
import { oldTicket } from '../support/signed-tickets.js';

const { shop, second, database } = useOnrush({ processes: 2 });

const path = '/v1/reports/sales';

const rowsOf = async (query: object) => (await shop.read(path, query)).data;

const rowsOfCampaign = async ({ id }) => (await rowsOf({ by: 'campaign' })).filter((row) => row.campaignId === id);

/** A test that gives times has a year to itself. */
async function paidAt(times: string[], fields = {}, money = {}) {
  const sale = await shop.create(flashSale({ stock: times.length, ...fields }));
  const orders = await shop.winInBulk(sale, claimsOf(times.length));
  await Promise.all(orders.map((order, place) => bodyOf(shop.pay(order, { paidAt: times[place], ...money }))));
  return sale;
}

const year = (number: number) => ({ from: `${number}-01-01T00:00:00Z`, to: `${number + 1}-01-01T00:00:00Z` });

test('a sale has its orders, its units, all that was charged and all that was refunded', async () => {
  const sale = await shop.create(flashSale({ price: 1000, perBuyerLimit: 3 }));
  const [three, one, cancelled] = await shop.winInBulk(sale, [{ buyerId: 'three', quantity: 3 }, ...claimsOf(3)]);
  await bodyOf(shop.pay(three, { charged: 2700 }));
  await bodyOf(shop.pay(three, { charged: 2700 }));
  await bodyOf(shop.post(`/v1/orders/${three.id}/refund`, { restock: true, quantity: 1 }, withKey()));
  await bodyOf(shop.pay(one));
  await bodyOf(shop.refund(one, false));
  await bodyOf(shop.cancel(cancelled));
  await bodyOf(shop.pay(cancelled, { charged: 1050 }));

  expect(await rowsOfCampaign(sale)).toEqual([
    {
      campaignId: sale.id,
      title: sale.title,
      currency: 'CNY',
      won: 4,
      paid: 2,
      units: 4,
      charged: 4750,
      refunded: 2950,
    },
  ]);
});

test('a refund counts when it fell due, not when its order was won', async () => {
  const sale = await shop.create(flashSale({ price: 1000 }));
  const order = await shop.sell(sale);
  await database.query(`UPDATE onrush_orders SET created_at = ${Date.UTC(2001, 0)} WHERE id = '${order.id}'`);
  await bodyOf(shop.refund(order, true));
  expect(await rowsOfCampaign(sale)).toMatchObject([{ refunded: 1000 }]);
  await database.query(`UPDATE onrush_orders SET created_at = ${Date.parse(order.createdAt)} WHERE id = '${order.id}'`);
});

test('every kind of sale, on two processes, adds up to what the lists have', async () => {
  const [brief, group, free, yen] = await Promise.all(
    [
      flashSale(briefHolds),
      groupBuy(),
      flashSale({ free: true, price: 0, perBuyerLimit: 2 }),
      flashSale({ currency: 'JPY', items: twoItems.map((item) => ({ ...item, stock: 20 })) }),
    ].map((campaign) => shop.create(campaign)),
  );
  const listed = await shop.create(flashSale({ stock: 1, waitingList: true }));
  const given = await shop.win(listed, { buyerId: 'first' });
  await bodyOf(shop.post(`/v1/campaigns/${listed.id}/entries`, { buyerId: 'next' }), 201);
  await bodyOf(shop.cancel(given));
  const late = await shop.win(brief, { buyerId: 'late' });
  await shop.win(free, { buyerId: 'gift', quantity: 2 });
  await shop.sell(group, { teamId: (await shop.sell(group)).teamId });
  await bodyOf(shop.void(group, true));
  await Promise.all(
    claimsOf(24).map(async (claim, place) => {
      const caller = place % 2 ? shop : second.shop;
      const order = await caller.win(yen, { ...claim, sku: place % 3 ? '42' : '43' });
      await bodyOf(caller.pay(order, { paidAt: inSeconds(-place * 20_000), charged: order.amount + place }));
      if (place % 4 === 0) await bodyOf(caller.pay(order, { reference: 'twice' }));
      if (place % 5 === 0)
        await bodyOf(caller.post(`/v1/orders/${order.id}/refund`, { restock: false, amount: 7 }, withKey()));
    }),
  );
  await untilExpired(shop, late);
  await bodyOf(shop.pay(late));
  await expect.poll(() => shop.refunds(group)).toHaveLength(2);

  for (const timeZone of ['UTC', 'Asia/Kathmandu', 'America/St_Johns']) await expectReportToMatchRows(shop, timeZone);
});

test.each([
  ['Asia/Shanghai', '2015-06-18', '2015-06-17T16:00:00Z', '2015-06-18T16:00:00Z'],
  ['Asia/Kathmandu', '2016-06-18', '2016-06-17T18:15:00Z', '2016-06-18T18:15:00Z'],
  ['America/New_York', '2017-03-12', '2017-03-12T05:00:00Z', '2017-03-13T04:00:00Z'],
  // That day had no midnight.
  ['America/Sao_Paulo', '2018-11-04', '2018-11-04T03:00:00Z', '2018-11-05T02:00:00Z'],
  ['Australia/Lord_Howe', '2019-04-07', '2019-04-06T13:00:00Z', '2019-04-07T13:30:00Z'],
  ['Pacific/Chatham', '2020-04-05', '2020-04-04T10:15:00Z', '2020-04-05T11:15:00Z'],
  ['Pacific/Kiritimati', '2021-06-18', '2021-06-17T10:00:00Z', '2021-06-18T10:00:00Z'],
  ['Etc/GMT+12', '2022-06-18', '2022-06-18T12:00:00Z', '2022-06-19T12:00:00Z'],
])('in %s, %s has the payments from %s until %s', async (timeZone, day, start, end) => {
  const around = (time: string) => [new Date(Date.parse(time) - 1).toISOString(), time];
  await paidAt([...around(start), ...around(end)]);
  const rows = await rowsOf({ ...year(Number.parseInt(day, 10)), timeZone });
  expect(pluck(rows, 'paid')).toEqual([1, 2, 1]);
  expect(rows[1]).toEqual({ day, currency: 'CNY', won: 0, paid: 2, units: 2, charged: 19_800, refunded: 0 });
});

test('a range is widened to whole quarters of an hour, and leaves out its end', async () => {
  await paidAt(['09:59:59', '10:00:00', '10:29:59', '10:30:00'].map((time) => `2014-05-01T${time}Z`));
  const expected = { from: '2014-05-01T10:00:00.000Z', to: '2014-05-01T10:30:00.000Z', data: [{ paid: 2 }] };
  for (const range of [expected, { from: '2014-05-01T10:14:00Z', to: '2014-05-01T10:15:01Z' }])
    expect(await shop.read(path, { from: range.from, to: range.to })).toMatchObject(expected);
});

test('by default the range is the 30 days of the zone that end with today, or at `to`', async () => {
  const timeZone = 'Europe/Berlin';
  expect(await shop.read(path, { to: '2013-04-10T00:00:00+02:00', timeZone })).toEqual({
    from: '2013-03-10T23:00:00.000Z',
    to: '2013-04-09T22:00:00.000Z',
    data: [],
  });
  const askedAt = Date.now();
  const { to } = await shop.read(path, { timeZone });
  expect(new Date(to).toLocaleTimeString('sv', { timeZone })).toBe('00:00:00');
  expect(Date.parse(to)).toBeGreaterThan(askedAt);
  expect(Date.parse(to)).toBeLessThanOrEqual(Date.now() + 25 * 3_600_000);
});

test.each([
  [{ from: '2020-01-01T00:00:00Z', to: '2021-02-04T00:00:01Z' }, 'from: must be at most 400 days before `to`'],
  [{ from: '2020-01-01T00:00:00Z', to: '2020-01-01T00:00:00Z' }, 'from: must be before `to`'],
  [{ timeZone: 'Mars/Olympus' }, 'timeZone: must be the name of a time zone'],
])('%o is refused', async (query, detail) => {
  for (const route of [path, '/v1/exports/sales'])
    expect((await shop.get(route, query)).body).toMatchObject({
      code: 'invalid_request',
      detail: expect.stringContaining(detail),
    });
});

test('a report of over 20,000 rows is refused, not cut short', async () => {
  const rows = claimsOf(20_001).map(
    ({ buyerId }, place) => `(${place && 900_000}, 'many', '${buyerId}', 'CNY', 1, 0, 0, 0, 0)`,
  );
  await database.query(`INSERT INTO onrush_sales_sums VALUES ${rows.join()}`);
  const query = { ...year(1970), by: 'sku' };
  expect((await shop.get(path, query)).body.detail).toContain('at most 20000 rows');
  expect(await rowsOf({ ...query, from: '1970-01-01T00:15:00Z' })).toHaveLength(20_000);
});

test('red packets, drafts and rehearsals are no sales', async () => {
  const before = await rowsOf({ by: 'campaign' });
  await shop.create(flashSale({ draft: true }));
  await shop.win(await copyOf(shop, await shop.create(flashSale())), { buyerId: 'actor' });
  const packet = await shop.create(redPacket());
  await bodyOf(shop.settle(await shop.win(packet, { buyerId: 'lucky' })));
  await bodyOf(shop.void(packet, false));
  await expect.poll(() => shop.refunds(packet)).toHaveLength(1);

  expect(await rowsOf({ by: 'campaign' })).toEqual(before);
  expect(await rowsOfRehearsals(database, ['sales_sums'])).toBe(0);
});

test('a deleted campaign leaves the report at once, and a new one of its id starts from nothing', async () => {
  const sale = await paidAt([inSeconds(-86_400), inSeconds(0)]);
  await bodyOf(shop.void(sale, false));
  const mark = (deleted: number) =>
    database.query(
      `UPDATE onrush_campaigns SET deleted = ${deleted}, due_at = ${Date.now() + 3_600_000} WHERE id = '${sale.id}'`,
    );
  // As a kill would leave it, with its rows still there.
  await mark(1);
  expect(await rowsOfCampaign(sale)).toEqual([]);
  await mark(0);
  expect(await rowsOfCampaign(sale)).toMatchObject([{ paid: 2 }]);

  await expect.poll(async () => (await shop.delete(`/v1/campaigns/${sale.id}?withOrders=true`)).status).toBe(204);
  await expect.poll(async () => (await shop.post('/v1/campaigns', flashSale({ id: sale.id }))).status).toBe(201);
  await shop.win(sale, { buyerId: 'first' });
  expect(await rowsOfCampaign(sale)).toMatchObject([{ won: 1, paid: 0, charged: 0 }]);
});

test('erasing a buyer changes no figure', async () => {
  const sale = await shop.create(flashSale());
  await shop.sell(sale, { buyerId: 'forgotten' });
  await bodyOf(shop.void(sale, false));
  await expect.poll(async () => (await shop.post('/v1/buyers/forgotten/erase')).body).toEqual({ orders: 1 });
  expect(await rowsOfCampaign(sale)).toMatchObject([{ won: 1, paid: 1, charged: 9900 }]);
});

test('the export has decimal amounts, and a SKU stays text', async () => {
  await paidAt(['2012-06-18T16:00:00Z'], { sku: '=1+1', price: 1999 });
  await paidAt(['2012-06-18T15:00:00Z'], { sku: '=1+1', price: 500, currency: 'JPY' });
  const client = createClient({ url: shop.server.url, token: apiKey });
  const linesOf = async (query) =>
    (await new Response(unwrap(await client.exportSalesReport({ ...year(2012), ...query }))).text())
      .trim()
      .split('\r\n');

  expect(await linesOf({ timeZone: 'Asia/Shanghai' })).toEqual([
    'day (Asia/Shanghai),currency,won,paid,units,charged,refunded',
    '2012-06-18,JPY,0,1,1,500,0',
    '2012-06-19,CNY,0,1,1,19.99,0.00',
  ]);
  expect((await linesOf({ by: 'sku' })).slice(0, 2)).toEqual([
    'sku,currency,won,paid,units,charged,refunded',
    "'=1+1,CNY,0,1,1,19.99,0.00",
  ]);
});

test('money beyond exact numbers stays at their limit, and fails no payment', async () => {
  const times = [...Array(10).fill('2011-01-01T00:00:00Z'), '2011-01-01T01:00:00Z'];
  await paidAt(times, { stock: 11 }, { charged: 10 ** 15 });
  expect(await rowsOf(year(2011))).toMatchObject([{ paid: 11, charged: Number.MAX_SAFE_INTEGER }]);
});

test("a payment is refused if its order's refunds could then pass exact numbers", async () => {
  const sale = await shop.create(flashSale());
  const order = await shop.win(sale, { buyerId: 'ann' });
  const pay = (reference: string, charged: number) => shop.pay(order, { reference, charged });
  const refusalOf = async (answer) => (await bodyOf(answer, 400)).errors;
  expect(await refusalOf(pay('over', 10 ** 15 + 1))).toMatchObject([{ path: 'charged' }]);
  for (const reference of '123456789') await bodyOf(pay(reference, 10 ** 15));
  const room = Number.MAX_SAFE_INTEGER - 9 * 10 ** 15;
  expect(await refusalOf(pay('last', room + 1))).toMatchObject([{ message: expect.stringContaining(`${room}`) }]);
  await bodyOf(pay('last', room));
  expect(await bodyOf(pay('last', room))).toMatchObject({ replayed: true });

  const { id } = await oldTicket(database, sale, 'bob', 100);
  await bodyOf(shop.pay({ id, amount: Number.MAX_SAFE_INTEGER }, { reference: 'first' }));
  expect(await refusalOf(shop.pay({ id, amount: 1 }, { reference: 'second' }))).toMatchObject([{ path: 'amount' }]);

  await bodyOf(shop.void(sale, true));
  expect(await shop.list('/v1/orders', { campaignId: sale.id })).toHaveLength(2);
  expect(await shop.read('/v1/audit', { campaignId: sale.id })).toMatchObject({ ok: true });
  const { data } = await shop.read('/v1/reports/sales', { by: 'campaign' });
  expect(data.find(({ campaignId }) => campaignId === sale.id).refunded).toBe(Number.MAX_SAFE_INTEGER);
});
