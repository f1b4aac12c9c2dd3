import { expect, test } from 'vitest';
import { kinds } from '../../src/kinds/kinds.js';
import { deleteItem } from '../../src/kinds/sale/edit-items.js';
import { waves } from '../../src/kinds/sale/waves/waves.js';
import { createCampaign } from '../../src/rules/campaigns/create-campaign.js';
import { editCampaign } from '../../src/rules/campaigns/edit-campaign.js';
import { voidCampaign } from '../../src/rules/campaigns/void-campaign.js';
import { readConditions } from '../../src/rules/claims/conditions.js';
import { redeemTicket } from '../../src/rules/claims/queued-claims.js';
import { cancelOrder } from '../../src/rules/orders/close-order.js';
import { claimOf, end, flashSale, groupBuy, minute, redPacket, start } from './memory-ledger.js';

const edit = (ledger, fields) => ledger.run(editCampaign, { edit: fields });
const wave = (id, from, to, terms) => ({ id, startsAt: start + from * minute, endsAt: start + to * minute, ...terms });
const twoItems = (stock) => ['shoe', 'sock'].map((sku) => ({ sku, price: 1000, stock }));

/** Its own creation is refused. */
const withoutCampaign = () => redPacket({ total: 0 });

const newSale = {
  id: 'campaign',
  kind: kinds.flash_sale,
  request: { kind: 'flash_sale', title: 'Sale', currency: 'CNY', startsAt: start, endsAt: end, items: twoItems(1) },
};

test('a joiner neither buys in a wave that the end has cut off, nor is told to wait for one', () => {
  const cheap = { items: [{ sku: 'shoe', price: 1 }] };
  const group = groupBuy({ payWithinSeconds: 600, waves: [wave('first', 0, 2), wave('cut', 3, 4, cheap)] });
  const { teamId } = group.win('ann');
  group.now += minute;
  edit(group, { endsAt: group.now });
  expect(group.view()).toMatchObject({ wave: null, nextWave: null });
  group.now += 2 * minute;
  expect(group.win('bob', { teamId })).toMatchObject({ waveId: 'first', amount: 1000 });
});

test('the way in closes with the campaign, though its waves would go on', () => {
  const sale = flashSale({ waves: [wave('first', 0, 2), wave('cut', 3, 4)] });
  sale.now += minute;
  edit(sale, { endsAt: sale.now });
  expect(sale.run(readConditions)).toMatchObject({ startsAt: start, endsAt: sale.now, nextWaveAt: undefined });
});

test("a team from before the waves can fill during a members' wave", () => {
  const group = groupBuy();
  const { teamId } = group.win('ann');
  edit(group, { waves: [wave('members', 0, 9, { audienceId: 'vip' })] });
  expect(group.claim('bob').code).toBe('not_eligible');
  expect(group.win('bob', { teamId }).waveId).toBeUndefined();
});

test('the releases of several items together leave a unit for each empty seat', () => {
  const group = groupBuy({ items: twoItems(2) });
  group.win('ann', { sku: 'shoe' });
  const keepBack = (shoe, sock) => {
    const items = Object.entries({ shoe, sock }).map(([sku, release]) => ({ sku, release }));
    return edit(group, { waves: [wave('later', 30, 40, { items })] });
  };
  expect(keepBack(1, 2)).toMatchObject({ code: 'invalid_request', errors: [{ path: 'waves.0.items.1.release' }] });
  expect(keepBack(1, 1).items).toMatchObject([{ available: 0 }, { available: 1 }]);
  expect(keepBack(0, 2).items).toMatchObject([{ available: 1 }, { available: 0 }]);
});

test('too_few_left tells a joiner how many units the other seats leave', () => {
  const group = groupBuy({ stock: 10, teamSize: 3, perBuyerLimit: null });
  expect(group.claim('ann', { quantity: 9 })).toEqual({ code: 'too_few_left', available: 10 });
  const { teamId } = group.win('ann', { quantity: 7 });
  expect(group.claim('bob', { teamId, quantity: 3 })).toEqual({ code: 'too_few_left', available: 2 });
  group.win('bob', { teamId, quantity: 2 });
});

test('late money is counted under the identities of its order, also once limitBy is lifted', () => {
  const sale = flashSale({ limitBy: ['phone'] });
  const facts = { identities: { phone: 'shared' } };
  const lapsed = sale.win('ann', {}, facts);
  sale.now += minute;
  sale.win('bob', {}, facts);
  edit(sale, { limitBy: null });
  expect(sale.pay(lapsed).refund.reason).toBe('late_payment');
});

test('deleting the item with the last units sells the campaign out', () => {
  const sale = flashSale({ items: twoItems(1) });
  sale.win('ann', { sku: 'shoe' });
  sale.run(deleteItem, { sku: 'sock' });
  expect(sale.events).toEqual(['campaign.updated', 'campaign.sold_out']);
});

test('a ticket leaves no order in a draft', () => {
  const sale = flashSale({ draft: true });
  const ticket = { id: 'ticket', campaignId: 'campaign', buyerId: 'ann', issuedAt: start };
  const answers = sale.runAll(
    [redeemTicket, claimOf('ann', {}, { ticket })],
    [cancelOrder, { address: ticket, ticket }],
  );
  expect(answers).toEqual([{ code: 'not_found' }, { code: 'not_found' }]);
  expect(sale.events).toEqual([]);
});

test("an edit in the batch of its campaign's creation finds no campaign", () => {
  const answers = withoutCampaign().runAll(
    [createCampaign, newSale],
    [editCampaign, { edit: { audience: { id: 'vip', restricts: [] } } }],
  );
  expect(answers).toMatchObject([{ replayed: false }, { code: 'not_found' }]);
});

test('a pass from before the campaign was made is no good, though its wave starts earlier still', () => {
  const protection = { pass: true, captcha: 'none', waitingRoom: { admitPerSecond: 10 } };
  const sale = flashSale({ protection, startsAt: start - minute, waves: [wave('open', -1, 9)] });
  expect(sale.claim('ann', {}, { passAt: start - 1 }).code).toBe('pass_required');
  sale.win('ann', {}, { passAt: start });
});

test('the event of a void shows no wave', () => {
  const sale = flashSale({ waves: [wave('open', 0, 2), wave('next', 3, 4)] });
  sale.run(voidCampaign, { refundPaid: false });
  expect(sale.batch.events[0]).toMatchObject(['campaign.updated', { wave: null, nextWave: null }]);
});

test("the wave of a rehearsal's copy need not fit its lease", () => {
  const copied = waves.copy(flashSale({ waves: [wave('open', 0, 2, { perBuyerLimit: 2 })] }).view());
  const copy = withoutCampaign();
  const creation = { ...newSale, request: { ...newSale.request, ...copied } };
  expect(copy.run(createCampaign, creation).code).toBe('invalid_request');
  expect(copy.run(createCampaign, { ...creation, isCopy: true }).campaign.wave.perBuyerLimit).toBe(2);
});

test.each([
  ['the same buyer', 'ann'],
  ['a buyer with the same phone', 'bob'],
])('late money takes no seat in a team that %s has joined since', (_, buyerId) => {
  const group = groupBuy({ teamSize: 3, perBuyerLimit: null, limitBy: ['phone'] });
  const withPhone = (phone) => ({ identities: { phone } });
  const { teamId } = group.pay(group.win('cat', {}, withPhone('first'))).order;
  const lapsed = group.win('ann', { teamId }, withPhone('second'));
  group.now += minute;
  group.win(buyerId, { teamId }, withPhone(buyerId === 'ann' ? 'third' : 'second'));
  expect(group.pay(lapsed).refund.reason).toBe('late_payment');
});

test('a buyer is told of the next wave that has their item, not of the next of all', () => {
  const items = ['shoe', 'sock'].map((sku) => ({ sku, price: 100, stock: 2 }));
  const waves = ['shoe', 'shoe', 'sock'].map((sku, place) => ({
    startsAt: start + place * minute,
    endsAt: start + (place + 1) * minute,
    items: [{ sku, release: 1 }],
  }));
  const nextWaveAt = new Date(start + 2 * minute).toISOString();
  expect(flashSale({ items, waves }).claim('ann', { sku: 'sock' })).toEqual({ code: 'not_started', nextWaveAt });
});
