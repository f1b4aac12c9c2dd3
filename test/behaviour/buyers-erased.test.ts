import { randomUUID } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { answerWith, subscribe, useReceivers } from '../notifications/receivers.js';
import { flashSale, groupBuy, inSeconds, redPacket } from '../support/campaigns.js';
import { bodyOf, outcomeOf, withKey } from '../support/client.js';
import { claimsOf, idsOf, pluck } from '../support/entries.js';
import { until } from '../support/eventually.js';
import { behindProxy, newOperator } from '../support/operators.js';
import { standingOf, withRoom } from '../support/protection.js';
import { useOnrush } from '../support/running-onrush.js';
import { oldTicket } from '../support/signed-tickets.js';
import { allTables, block, deleteWithOrders, erase, newAudience, tablesWith } from './whole-events.js';

const { shop, buyer, database, servers } = useOnrush({ env: { ...behindProxy, ONRUSH_LOG_LEVEL: 'info' } });
const startReceiver = useReceivers();

const end = (campaign) => bodyOf(shop.edit(campaign, { endsAt: inSeconds(-1) }));
const stored = (id: string) => shop.read(`/v1/buyers/${encodeURIComponent(id)}`);
const complete = ({ id }) => bodyOf(shop.post(`/v1/refunds/${id}/complete`, { reference: `out-${id}` }));
const completeAll = async (campaign) => Promise.all((await shop.refunds(campaign)).map(complete));
const hashesIn = async (table: string, where = '') =>
  pluck(await database.query(`SELECT identity FROM onrush_${table} ${where}`), 'identity').map(String);
const inTicket = (buyerId: string) => Buffer.from(buyerId).toString('base64url');

/** A buyer of a sale that is over, whose event has reached a receiver that has not answered yet. */
async function holdUpDelivery() {
  const [buyerId, calls] = [randomUUID(), []];
  const receiver = await startReceiver((response) => calls.push(response));
  const subscription = await subscribe(shop, { url: receiver.url, types: ['order.held'] });
  await shop.sell(subscription.campaign, { buyerId });
  await end(subscription.campaign);
  await until(() => expect(calls).toHaveLength(1));
  return { buyerId, subscription, calls };
}

async function eventsOf({ id }, after = '') {
  const { data, next } = await shop.read('/v1/events', { limit: 1000, after });
  const own = data.filter((event) => (event.data.campaignId ?? event.data.id) === id);
  return data.length === 0 ? [] : [...own, ...(await eventsOf({ id }, next))];
}

/** A new table fails the test below until it stands here, or the test puts its buyer into it. */
const withoutBuyers =
  `access audiences count_sums draws empty_seats feed format_2 guesses items keys last_list left_queues lines links
  locks loose_counts loose_lists migrations nodes operators packets request_keys rooms sales_sums salt sessions settings
  spent_challenges stretches subscriptions waves`.split(/\s+/);

test('an erasure leaves the id, identities and metadata in no table', async () => {
  const [buyerId, phone, secret] = [randomUUID(), randomUUID(), randomUUID()];
  const metadata = { address: secret };
  const { browser: operator } = await newOperator(shop, 'editor');
  const audienceId = await newAudience(shop, 'other');
  await bodyOf(operator.post(`/v1/audiences/${audienceId}/add`, { buyerIds: [buyerId] }));
  const [sale, group, gone, room, received] = await Promise.all(
    [
      flashSale({ limitBy: ['phone'], perBuyerLimit: 5 }),
      groupBuy({ teamSize: 2 }),
      flashSale(),
      flashSale({ paused: true, ...withRoom(1) }),
      redPacket({ shares: 1 }),
    ].map((request) => shop.create(request)),
  );
  const sent = await operator.create(redPacket({ senderId: buyerId, metadata }));
  const receiver = await startReceiver((response, { body }) => answerWith(500, body)(response));
  const subscription = await subscribe(shop, { url: receiver.url, types: ['order.held'] }, sale);

  const claim = { buyerId, metadata, identities: { phone } };
  const order = await operator.win(sale, { ...claim, quantity: 2 }, withKey(`cart of ${buyerId}`));
  await bodyOf(operator.pay(order, { metadata }));
  await bodyOf(shop.cancel(await shop.win(sale, claim)));
  const ticket = await oldTicket(database, sale, buyerId, 100);
  await bodyOf(operator.pay({ id: ticket.id, amount: 0 }, { reference: 'for a ticket', charged: 500, metadata }));
  const refundOf = { restock: true, quantity: 1, note: secret };
  await bodyOf(operator.post(`/v1/orders/${order.id}/refund`, refundOf, withKey()));
  const seat = await shop.sell(group, { buyerId, metadata });
  await shop.sell(group, { teamId: seat.teamId });
  const [lost] = await operator.winInBulk(gone, [{ buyerId, metadata }]);
  await bodyOf(operator.pay(lost, { metadata }));
  await bodyOf(operator.post(`/v1/orders/${lost.id}/refund`, { restock: true, note: secret }));
  await completeAll(gone);
  await deleteWithOrders(shop, gone);
  await bodyOf(shop.settle(await shop.win(received, { buyerId, metadata })));
  await standingOf(buyer(buyerId), room);
  const lined = await shop.create(flashSale({ stock: 1, waitingList: true, limitBy: ['phone'] }));
  await shop.sell(lined, { identities: { phone: 'another' } });
  await bodyOf(operator.post(`/v1/campaigns/${lined.id}/entries`, claim, withKey(`entry of ${buyerId}`)), 201);
  const ofEntry = await hashesIn('entry_identities');
  const whileWaiting = await tablesWith(database, ...ofEntry);
  await end(lined);
  await block(shop, buyerId, { reason: secret });
  await subscription.untilFailures({ length: 2 });
  await Promise.all([end(sale), end(group), ...[sent, received].map((packet) => bodyOf(shop.void(packet, false)))]);
  await Promise.all([sale, sent].map(completeAll));
  // An audience that is being written, or has just been replaced.
  await database.query(`INSERT INTO onrush_loose_lists VALUES (1000000, ${Date.now() + 3_600_000})`);
  await database.query(`INSERT INTO onrush_list_members VALUES (1000000, '${buyerId}')`);

  const hashes = await hashesIn('identities', `WHERE campaign_id = '${sale.id}'`);
  const traces = [buyerId, inTicket(buyerId), phone, secret, ...hashes, ...ofEntry];
  const holding = new Set([...whileWaiting, ...(await tablesWith(database, ...traces))]);
  // These hold a buyer only during an erasure, and for a ticket that has won: see `killed-erasure` and `intake/erasure`.
  const elsewhere = ['erasures', 'refund_requests'];
  expect([...holding, ...elsewhere, ...withoutBuyers].sort()).toEqual(await allTables(database));
  const logBefore = servers[0].output().length;

  expect(await bodyOf(erase(operator, buyerId))).toEqual({ orders: 4 });

  expect(await tablesWith(database, ...traces)).toEqual([]);
  const log = () => servers[0].output().slice(logBefore);
  await until(() => expect(log()).toContain('/erase'));
  expect(log()).not.toContain(buyerId);
  expect(await shop.list('/v1/activity', { operation: 'eraseBuyer' })).toMatchObject([{ resource: 'buyers' }]);
  const { buyerId: alias } = await shop.order(order);
  expect(await stored(alias)).toMatchObject({
    orders: { length: 5 },
    payments: { length: 3 },
    refunds: { length: 3 },
    teams: [{ leaderId: alias }],
    entries: [{ campaignId: lined.id, state: 'lost' }],
    sentPacketIds: [sent.id],
  });
  expect(await eventsOf(gone)).toContainEqual(
    expect.objectContaining({ data: expect.objectContaining({ buyerId: alias }) }),
  );
  expect(await subscription.failures()).toMatchObject([{ buyerId: alias }, { buyerId: alias }]);
  expect(await shop.read(`/v1/audiences/${audienceId}`)).toMatchObject({ size: 1 });
  expect(await shop.read('/v1/audit')).toMatchObject({ ok: true });
  expect(await bodyOf(erase(shop, buyerId))).toEqual({ orders: 0 });
});

describe.concurrent('an erasure', () => {
  test('is refused, and changes nothing, until all is over and paid out', async () => {
    const buyerId = randomUUID();
    async function expectRefusal(campaign, why: string) {
      const before = await stored(buyerId);
      const refusal = await bodyOf(erase(shop, buyerId), 409);
      expect(refusal).toMatchObject({ code: 'wrong_state', campaignIds: [campaign.id] });
      expect(refusal.detail).toContain(why);
      expect(await stored(buyerId)).toEqual(before);
    }
    await newAudience(shop, buyerId);
    const sale = await shop.create(flashSale());
    const order = await shop.win(sale, { buyerId });
    await expectRefusal(sale, 'not over');
    await end(sale);
    await expectRefusal(sale, 'held');
    await bodyOf(shop.pay(order));
    await bodyOf(shop.refund(order, false));
    await expectRefusal(sale, 'refund is due');
    await completeAll(sale);

    const group = await shop.create(groupBuy());
    await shop.sell(group, { buyerId, teamId: (await shop.sell(group)).teamId });
    await end(group);
    await expectRefusal(group, 'team');
    await bodyOf(shop.void(group, true));
    await completeAll(group);

    const draw = await shop.create(flashSale({ kind: 'draw', drawAt: inSeconds(600) }));
    const entry = await bodyOf(shop.post(`/v1/campaigns/${draw.id}/entries`, { buyerId }), 201);
    await bodyOf(shop.post(`/v1/entries/${entry.id}/withdraw`));
    await expectRefusal(draw, 'not over');
    await bodyOf(shop.void(draw, false));

    const packet = await shop.create(redPacket());
    const share = await shop.win(packet, { buyerId });
    await bodyOf(shop.void(packet, false));
    await expectRefusal(packet, 'share');
    await bodyOf(shop.settle(share));

    const sent = await shop.create(redPacket({ senderId: buyerId, draft: true }));
    await expectRefusal(sent, 'not over');
    await bodyOf(shop.edit(sent, { draft: false }));
    await bodyOf(shop.void(sent, false));
    await expectRefusal(sent, 'refund is due');
    await completeAll(sent);
    expect(await bodyOf(erase(shop, buyerId))).toEqual({ orders: 3 });
  });

  test.for(['1', '张"三\\%_'])('of the buyer %s leaves the same text alone everywhere else', async (id) => {
    const { browser: operator } = await newOperator(shop, 'editor');
    const sale = await shop.create(flashSale({ sku: id, stock: 20, metadata: { buyerId: id } }));
    const packet = await shop.create(redPacket({ senderId: `${id}0`, fundingReference: id }));
    const same = { channel: id, metadata: { buyerId: id } };
    // In one batch, so that the others' events are stored as differences from this buyer's.
    const claims = [id, `${id}0`, `0${id}`, `${id} `].map((buyerId) => ({ buyerId, ...same }));
    const [own, ...others] = await operator.winInBulk(sale, claims);
    for (const order of [own, ...others]) await bodyOf(shop.pay(order, { reference: order === own ? 'own' : id }));
    await end(sale);
    const isOwn = ({ data }) => data.id === own.id;
    const read = async () => ({
      campaigns: [await shop.campaign(sale), await shop.campaign(packet)],
      buyers: await Promise.all(others.map(({ buyerId }) => stored(buyerId))),
      events: (await eventsOf(sale)).filter((event) => !isOwn(event)),
      found: idsOf((await shop.read('/v1/search', { q: id })).campaigns).includes(packet.id),
    });
    const [before, ownEvents] = [await read(), (await eventsOf(sale)).filter(isOwn)];

    expect(await bodyOf(erase(shop, id))).toEqual({ orders: 1 });

    expect(await read()).toEqual({ ...before, found: true });
    const { buyerId: alias, sku, channel } = await shop.order(own);
    expect([alias, sku, channel]).toEqual([expect.stringMatching(/^erased-/), id, id]);
    expect((await eventsOf(sale)).filter(isOwn)).toEqual(
      ownEvents.map((event) => ({ ...event, data: { ...event.data, buyerId: alias, metadata: undefined } })),
    );
    const [line] = await shop.list('/v1/activity', { resource: `campaigns/${sale.id}`, operation: 'claimInBulk' });
    expect(line.fields.claims).toEqual([{ buyerId: alias, channel: id }, ...claims.slice(1)]);
  });

  test('takes any number of orders, and two calls at once give them one id', async () => {
    const buyerId = randomUUID();
    const sale = await shop.create(flashSale({ stock: 450, perBuyerLimit: null }));
    const orders = await shop.winInBulk(sale, claimsOf(450).fill({ buyerId }));
    await Promise.all(orders.filter((_, place) => place % 50 === 0).map((order) => bodyOf(shop.pay(order))));
    await bodyOf(shop.void(sale, false));
    await Promise.all([bodyOf(erase(shop, buyerId)), bodyOf(erase(shop, buyerId))]);
    const owners = pluck(
      [
        ...(await shop.list('/v1/orders', { campaignId: sale.id })),
        ...(await shop.list('/v1/payments', { campaignId: sale.id })),
      ],
      'buyerId',
    );
    expect([owners.length, ...new Set(owners)]).toEqual([459, expect.stringMatching(/^erased-/)]);
  });

  test("leads a ticket's old id to its order, so a repeated payment counts once and names nobody", async () => {
    const [buyerId, sale] = [randomUUID(), await shop.create(flashSale())];
    const { id } = await oldTicket(database, sale, buyerId, 100);
    const pay = () => bodyOf(shop.pay({ id, amount: 0 }, { reference: 'late', charged: 500 }));
    await complete((await pay()).refund);
    await end(sale);
    await bodyOf(erase(shop, buyerId));
    expect(await pay()).toMatchObject({ replayed: true, order: { id: expect.stringMatching(/\.erased$/) } });
    expect(await shop.order({ id })).toMatchObject({ state: 'refused', buyerId: expect.stringMatching(/^erased-/) });
    expect(await shop.order({ id })).toMatchObject({ payments: [{ charged: 500 }], refunds: [{ amount: 500 }] });
    expect(await shop.list('/v1/payments', { orderId: id })).toMatchObject([{ reference: 'late' }]);
    expect(await outcomeOf(buyer(buyerId).get(`/v1/orders/${id}`))).toBe('not_found');
    expect(await tablesWith(database, buyerId, inTicket(buyerId))).toEqual([]);
  });

  test('is not undone by the old id of a young ticket, once its sale is reopened', async () => {
    const [buyerId, sale] = [randomUUID(), await shop.create(flashSale())];
    const ticket = await oldTicket(database, sale, buyerId, 0);
    await bodyOf(shop.cancel(ticket));
    await end(sale);
    await bodyOf(erase(shop, buyerId));
    await bodyOf(shop.edit(sale, { endsAt: inSeconds(3600) }));
    const erased = { state: 'refused', buyerId: expect.stringMatching(/^erased-/) };
    expect(await bodyOf(shop.cancel(ticket))).toMatchObject(erased);
    expect(await shop.order(ticket)).toMatchObject(erased);
    expect(await tablesWith(database, buyerId, inTicket(buyerId))).toEqual([]);
  });

  test('gives no row a new id in a campaign that is being cleared away', async () => {
    const [buyerId, sale] = [randomUUID(), await shop.create(flashSale())];
    await shop.order(await oldTicket(database, sale, buyerId, 100));
    await end(sale);
    const clearAt = (time: number) =>
      database.query(`UPDATE onrush_campaigns SET deleted = 1, due_at = ${time} WHERE id = '${sale.id}'`);
    await clearAt(Date.now() + 600_000);
    await bodyOf(erase(shop, buyerId));
    expect(await database.query(`SELECT id FROM onrush_orders WHERE campaign_id = '${sale.id}'`)).toEqual([]);
    await clearAt(1);
  });

  test('is not undone by the answer to a retry that was under way', async () => {
    const { buyerId, subscription, calls } = await holdUpDelivery();
    answerWith(500)(calls[0]);
    await until(() => expect(calls).toHaveLength(2));
    await bodyOf(erase(shop, buyerId));
    answerWith(500, buyerId)(calls[1]);
    await subscription.untilFailures([{ attempts: 2 }]);
    expect(await tablesWith(database, buyerId)).toEqual([]);
  });

  test('is not undone by a delivery that fails afterwards', async () => {
    const { buyerId, subscription, calls } = await holdUpDelivery();
    await bodyOf(erase(shop, buyerId));
    answerWith(500, buyerId)(calls[0]);
    await subscription.untilFailures([{ buyerId: expect.stringMatching(/^erased-/) }]);
    expect(await tablesWith(database, buyerId)).toEqual([]);
  });
});

// It runs alone: a row may hold the events of another test's buyer, whom a copy would bring back after their erasure.
test('an erasure searches a long feed to its end', async () => {
  const [buyerId, sale] = [randomUUID(), await shop.create(flashSale())];
  await shop.sell(sale, { buyerId });
  await end(sale);
  // Copies of the sale's rows, which stand before the feed's start as a rehearsal's do.
  const copies = Array.from({ length: 400 }, (_, place) => `SELECT ${place} AS n`).join(' UNION ALL ');
  await database.query(`INSERT INTO onrush_event_batches (id, created_at, size, weight, about_campaigns, last_position, body)
    SELECT CONCAT(id, '.', n), created_at, size, weight, 0, 0, CASE WHEN n % 57 = 0 THEN body ELSE '[]' END
    FROM onrush_event_batches, (${copies}) copies WHERE body LIKE '%${buyerId}%'`);
  await bodyOf(erase(shop, buyerId));
  expect(await tablesWith(database, buyerId)).toEqual([]);
});
