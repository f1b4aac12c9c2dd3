import { expect } from 'vitest';
import { kinds } from '../../src/kinds/kinds.js';
import { moneyChecks } from '../../src/ledger/audit/money-checks.js';
import { stockChecks } from '../../src/ledger/audit/stock-checks.js';
import { modulesOf } from '../../src/rules/kind.js';
import { holdMany, times } from '../races/crowd.js';
import { draw, flashSale, groupBuy, inSeconds, redPacket } from '../support/campaigns.js';
import { bodyOf, withKey } from '../support/client.js';
import { eventually } from '../support/eventually.js';
import { runOnrush } from '../support/servers/onrush.js';
import { expectCleanAudit, test } from './own-database.js';

/** Three orders: held, paid and refunded. */
async function sale(shop) {
  const campaign = await shop.create(flashSale());
  const [, paid, refunded] = await holdMany(shop, campaign, 3);
  for (const order of [paid, refunded]) await bodyOf(shop.pay(order));
  await bodyOf(shop.refund(refunded, true));
  return campaign;
}

/** Three units for a charge of 9,000. One is refunded for 3,000 and restocked, and 500 more is refunded. */
async function inPart(shop) {
  const campaign = await shop.create(flashSale({ perBuyerLimit: 3 }));
  const order = await shop.win(campaign, { buyerId: 'ann', quantity: 3 });
  await bodyOf(shop.pay(order, { charged: 9000 }));
  for (const part of [{ quantity: 1 }, { amount: 500 }])
    await bodyOf(shop.post(`/v1/orders/${order.id}/refund`, { restock: true, ...part }, withKey()));
  return campaign;
}

/** A cancelled order, for which 9,000 came and is due back. */
async function givenBack(shop) {
  const campaign = await shop.create(flashSale());
  const [order] = await holdMany(shop, campaign, 1);
  await bodyOf(shop.cancel(order));
  await bodyOf(shop.pay(order, { charged: 9000 }));
  return campaign;
}

/** Two of five shares are awarded. */
async function packet(shop) {
  const campaign = await shop.create(redPacket({ split: 'equal' }));
  await holdMany(shop, campaign, 2);
  return campaign;
}

const returnedPacket = async (shop) => bodyOf(shop.void(await packet(shop), false));

/** A team of two with both seats taken, and so many of them paid for. */
const team = (payers) => async (shop) => {
  const campaign = await shop.create(groupBuy({ teamSize: 2, perBuyerLimit: 2 }));
  const [leader] = await holdMany(shop, campaign, 1);
  const member = await shop.win(campaign, { buyerId: 'member', teamId: leader.teamId });
  for (const order of [leader, member].slice(0, payers)) await bodyOf(shop.pay(order));
  return campaign;
};
const [openTeam, formedTeam] = [team(1), team(2)];

/** Two holds in the first of two waves. Each buyer has a phone, and may have one unit by every limit. */
async function inWaves(shop) {
  const [startsAt, turn, endsAt] = [-60, 1800, 3600].map(inSeconds);
  const waves = [
    { startsAt, endsAt: turn, perBuyerLimit: 1 },
    { startsAt: turn, endsAt, items: [{ sku: '42', release: 3 }] },
  ];
  const items = [{ sku: '42', price: 9900, stock: 10, perBuyerLimit: 1 }];
  const campaign = await shop.create(flashSale({ startsAt, endsAt, items, waves, limitBy: ['phone'] }));
  for (const buyerId of ['ann', 'bob']) await shop.win(campaign, { buyerId, identities: { phone: buyerId } });
  return campaign;
}

/** One unit. Ann's entry has won it, and Bob's waits. */
async function list(shop, fields = {}) {
  const campaign = await shop.create(flashSale({ stock: 1, waitingList: true, ...fields }));
  for (const buyerId of ['ann', 'bob']) await shop.join(campaign, { buyerId });
  return campaign;
}

const listInWave = (sku) => (shop) =>
  list(shop, { sku, waves: [{ startsAt: inSeconds(-5), endsAt: inSeconds(1800), items: [{ sku }] }] });

/** A claim has won the unit, and then Bob has entered. */
async function listBehindClaim(shop) {
  const campaign = await shop.create(flashSale({ stock: 1, waitingList: true }));
  await holdMany(shop, campaign, 1);
  await shop.join(campaign, { buyerId: 'bob' });
  return campaign;
}

async function drawn(shop) {
  const campaign = await shop.create(draw({ stock: 1 }));
  for (const buyerId of ['ann', 'bob']) await shop.join(campaign, { buyerId });
  await bodyOf(shop.edit(campaign, { drawAt: inSeconds(-1) }));
  await eventually(() => shop.read(`/v1/campaigns/${campaign.id}/draw`), { state: 'drawn' });
  return campaign;
}

const own = (table) => `${table === 'campaigns' ? 'id' : 'campaign_id'} = :id`;
const update = (table, change, where = '1 = 1') =>
  `UPDATE onrush_${table} SET ${change} WHERE ${own(table)} AND ${where}`;
const remove = (table, where = '1 = 1') => `DELETE FROM onrush_${table} WHERE ${own(table)} AND ${where}`;
const [isHeld, isPaid, isSecond] = ["state = 'held'", "state = 'paid'", 'refunded_before > 0'];

/** For each check: what has gone wrong, in what campaign, and the statement that brings it about. */
const corruptions = {
  stock: [
    ['the held counter is off', sale, update('items', 'held = held + 1')],
    ['the sold counter is off', sale, update('items', 'sold = 0')],
    ['the orders exceed the stock', sale, update('orders', 'quantity = 11', isHeld)],
    ['a hold is lost', sale, remove('orders', isHeld)],
    ['orders have no item', sale, remove('items')],
    ['a refund put back a unit that it was to keep', sale, update('orders', 'restocked = 0')],
    ['a restocked part is counted as sold', inPart, update('orders', 'restocked_quantity = NULL')],
    ["a packet's money is lost", packet, remove('packets')],
    ['a share has grown', packet, update('orders', 'amount = amount + 1')],
    ['the awarded counter is off', packet, update('packets', 'awarded = awarded - 1')],
    ['the shares are gone and money is left', packet, update('items', 'stock = 2')],
    ['the refund of a remainder is lost', returnedPacket, remove('refunds')],
    ['the refund of a remainder is short', returnedPacket, update('refunds', 'amount = amount - 1')],
    ['the count of wins is off', sale, update('items', 'won_orders = 2')],
    ['the count of paid orders is off', sale, update('items', 'paid_orders = 2')],
    ['the revenue is off', sale, update('items', 'revenue = revenue + 1')],
  ],
  buyer_limit: [
    ['a buyer is past the limit', sale, update('orders', "buyer_id = 'greedy'")],
    ['one order is past the limit', sale, update('orders', 'quantity = 2', isHeld)],
    ['a buyer has two shares', packet, update('orders', "buyer_id = 'greedy', idempotency_key = id")],
  ],
  item_limit: [["a buyer is past an item's limit", inWaves, update('orders', "buyer_id = 'greedy'")]],
  wave_limit: [["a buyer is past a wave's limit", inWaves, update('orders', "buyer_id = 'greedy'")]],
  identity_limit: [['a phone is past the limit', inWaves, update('identities', "identity = 'shared'")]],
  identity: [
    ['an order is not counted under its phone', inWaves, remove('identities')],
    ['a hold is counted as lapsed', inWaves, update('identities', 'lapsed = 1')],
  ],
  wave: [
    ["a wave's count of wins is off", inWaves, update('waves', 'won_orders = 1')],
    ['a wave has orders and has not started', inWaves, update('waves', 'started = 0')],
  ],
  unreleased: [['units were released before their wave', inWaves, update('items', 'unreleased = 0')]],
  deadline: [
    ['a hold has no deadline', sale, update('orders', 'due_at = NULL')],
    ['the campaign has no deadline', sale, update('campaigns', 'due_at = NULL')],
    ['the campaign is swept too late', sale, update('campaigns', 'due_at = ends_at')],
  ],
  packet_remainder: [['a packet ended and kept its remainder', packet, update('campaigns', 'ended = 1')]],
  payment: [
    ['a payment differs from its order', sale, update('orders', 'amount = 1', isPaid)],
    ['a payment has no order', sale, remove('orders', isPaid)],
    ['a paid order is held again', sale, update('orders', "state = 'held'", isPaid)],
    ['a payment that paid is marked for a refund', sale, update('payments', "outcome = 'refund_due'")],
    ['a charge differs from its order', inPart, update('payments', 'charged = 9001')],
    ['a refund is lost', sale, remove('refunds')],
    ['money that paid for nothing is refunded short', givenBack, update('refunds', 'amount = amount - 1')],
    ['money that paid for nothing is kept', givenBack, remove('refunds')],
  ],
  refunded: [
    ['a refund is short', sale, update('refunds', 'amount = amount - 1')],
    ['a second refund is lost', inPart, remove('refunds', isSecond)],
    ['refunds pass the charge', inPart, update('refunds', 'amount = 6001, charged = 20000', isSecond)],
    ['an order forgets a refund', inPart, update('orders', 'refunded_amount = 3000')],
  ],
  order_refunds: [
    ['an order has not heard of a payout', inPart, update('refunds', "state = 'completed'", isSecond)],
    ['an order shows nothing due', givenBack, update('orders', 'refunds_due = NULL, refunds_completed = NULL')],
    ['an order has refunds due that do not exist', sale, update('orders', 'refunds_due = 1', isHeld)],
    ['a refund took more units than its order counts', inPart, update('refunds', 'quantity = 1', isSecond)],
  ],
  refunded_order: [
    ['a refunded order is paid again', sale, update('orders', "state = 'paid'", "state = 'refunded'")],
    ['an order is refunded with units left', inPart, update('orders', "state = 'refunded'")],
    ['more is restocked than refunded', inPart, update('orders', 'restocked_quantity = 2')],
    ['an order counts more refunded than charged', inPart, update('orders', 'refunded_amount = 9001')],
  ],
  paid_order: [['a paid order has no payment', sale, update('orders', "state = 'paid'", isHeld)]],
  refund: [['a refund has no payment', sale, update('refunds', "payment_reference = 'unknown'")]],
  team: [
    ['an open team miscounts its seats', openTeam, update('teams', 'held = 0')],
    ['an open team has no deadline', openTeam, update('teams', 'due_at = NULL')],
    ['a buyer has two seats', openTeam, update('orders', "buyer_id = 'greedy'")],
    ['a team is past its size', formedTeam, update('teams', 'size = 1, paid = 1')],
    ['a short team is formed', openTeam, update('teams', "state = 'formed'")],
    ['a failed team has kept its money', openTeam, update('teams', "state = 'failed'")],
    ['a paid-up team is still open', formedTeam, update('teams', "state = 'open'")],
    ['a formed team is not confirmed', formedTeam, update('orders', 'confirmed_at = NULL')],
  ],
  empty_seats: [['a unit is kept for a seat that is taken', openTeam, update('empty_seats', 'seats = 1')]],
  line: [
    ['an entry is lost', list, remove('entries', "state = 'waiting'")],
    ['a place that was left is counted as taken', list, remove('stretches')],
    ['the places have a gap', list, update('entries', 'place = 3', 'place = 2')],
  ],
  entry_order: [['a winner has no order', list, update('entries', "order_id = 'none'", "state = 'won'")]],
  line_passed: [['the second in line has won', list, update('entries', 'place = 3 - place')]],
  line_jumped: [['a claim has passed the line', listBehindClaim, update('entries', 'created_at = 1')]],
  line_idle: [
    ['a unit idles', list, update('items', 'stock = 2')],
    ['a unit idles in a wave', listInWave('42'), update('items', 'stock = 2')],
    ['a unit idles whose SKU is escaped in JSON', listInWave('27" \\ tv'), update('items', 'stock = 2')],
  ],
  draw: [
    ['an entry has gone since the close', drawn, remove('entries', 'place = 2')],
    ['two entries share a rank', drawn, update('entries', 'draw_rank = 1')],
  ],
  draw_order: [['the line is not in the order of the ranks', drawn, update('entries', 'draw_rank = 3 - draw_rank')]],
  seat: [['orders have no team', openTeam, remove('teams')]],
};

test('every check of the audit has a corruption here', () => {
  const names = [...stockChecks, ...moneyChecks, ...modulesOf(kinds).flatMap(({ checks = [] }) => checks)].map(
    ({ name }) => name,
  );
  expect(Object.keys(corruptions).sort()).toEqual([...new Set(names)].sort());
});

test('the database refuses a refund past the charge, and two from the same point', async ({ start, database }) => {
  const { shop } = await start();
  const { id } = await inPart(shop);
  const changeSecond = (change) => database.query(update('refunds', change, isSecond).replace(':id', `'${id}'`));
  await expect(changeSecond('amount = 6001')).rejects.toThrow(/constraint/i);
  await expect(changeSecond('refunded_before = 0')).rejects.toThrow(/unique|duplicate/i);
  await expectCleanAudit(shop);
});

test('the audit catches each corrupted row, by API and by command', async ({ start, database }) => {
  const { server, shop } = await start();
  const cases = Object.entries(corruptions).flatMap(([check, list]) => list.map((entry) => [check, ...entry]));
  const campaigns = await times(cases.length, (place) => cases[place][2](shop));
  const sound = await sale(shop);
  await expectCleanAudit(shop);

  const problems = [];
  for (const [place, [check, fault, , sql]] of cases.entries()) {
    const campaignId = campaigns[place].id;
    await database.query(sql.replace(':id', `'${campaignId}'`));
    const report = await shop.read('/v1/audit', { campaignId });
    expect.soft(report.ok, fault).toBe(false);
    expect.soft(report.problems, fault).toContainEqual(expect.objectContaining({ check, campaignId }));
    problems.push(...report.problems);
  }
  for (const { message } of problems) expect(message).not.toMatch(/undefined|null|NaN|object/);
  expect(await shop.read('/v1/audit', { campaignId: sound.id })).toEqual({ ok: true, problems: [], warnings: [] });

  await server.kill();
  const { code, stdout } = await runOnrush(['audit', '--json'], { databaseUrl: database.url });
  expect(code).toBe(1);
  expect(new Set(JSON.parse(stdout).problems)).toEqual(new Set(problems));
});
