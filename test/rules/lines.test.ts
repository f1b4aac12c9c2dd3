import { expect, test } from 'vitest';
import { drawOf as drawRecordOf } from '../../src/kinds/draw/draw-record.js';
import { placeRanked, sealEntries } from '../../src/kinds/draw/draw-steps.js';
import { changeStock } from '../../src/kinds/sale/change-stock.js';
import { enter } from '../../src/kinds/sale/entries/enter.js';
import {
  markGone,
  placesInStretch,
  positionOf,
  stretchOf,
  waitingPlaces,
} from '../../src/kinds/sale/entries/stretches.js';
import { withdrawEntry } from '../../src/kinds/sale/entries/withdraw-entry.js';
import { limits } from '../../src/protocol/limits.js';
import { editCampaign } from '../../src/rules/campaigns/edit-campaign.js';
import { sweep } from '../../src/rules/catch-up.js';
import { claimUnits } from '../../src/rules/claims/claim-units.js';
import { cancelOrder } from '../../src/rules/orders/close-order.js';
import { buyerIds } from '../support/entries.js';
import { Random } from '../support/random.js';
import { claimOf, end, flashSale, minute, start } from './memory-ledger.js';

const withList = (terms = {}) => flashSale({ stock: 0, waitingList: true, ...terms });
const enterAll = (ledger, buyers, request = {}) => ledger.runAll(...buyers.map((id) => [enter, claimOf(id, request)]));
const restock = (delta) => [changeStock, { sku: 'shoe', delta }];
const told = (ledger, wanted) => ledger.batch.events.flatMap(([type, data]) => (type === wanted ? data.buyerId : []));

test('a position is one more than the entries that wait ahead, in any stretch', () => {
  const random = new Random(7);
  const last = 3 * placesInStretch + 100;
  const places = Array.from({ length: last }, (_, at) => at + 1);
  // The second stretch is left whole, and nobody leaves the last.
  const gone = new Set(
    places.filter((place) => stretchOf(place) === 1 || (stretchOf(place) < 3 && random.percent(30))),
  );
  const stretches = [];
  for (const place of [...gone].reverse()) {
    stretches[stretchOf(place)] ??= { gone: 0, bits: '' };
    markGone(stretches[stretchOf(place)], place);
  }
  const waiting = places.filter((place) => !gone.has(place));
  expect(waitingPlaces(stretches, 1, last, last)).toEqual(waiting);
  expect(waiting.map((place) => positionOf(stretches, place))).toEqual(waiting.map((_, ahead) => ahead + 1));
});

test('a claim in the batch that frees a unit does not pass the line, but may have what the line does not need', () => {
  const ledger = withList({ stock: 1 });
  const address = ledger.win('ann');
  enterAll(ledger, ['bob']);
  const claim = [claimUnits, claimOf('eve')];
  expect(ledger.runAll([cancelOrder, { address }], claim)[1]).toEqual({ code: 'sold_out' });
  expect(ledger.events).toEqual(['order.cancelled', 'order.held', 'entry.won']);

  enterAll(ledger, ['cat']);
  expect(ledger.runAll(restock(2), claim, [claimUnits, claimOf('fay')], restock(-1)).slice(1)).toMatchObject([
    { order: { buyerId: 'eve' } },
    { code: 'sold_out' },
    { code: 'stock_in_use' },
  ]);
  expect(told(ledger, 'entry.won')).toEqual(['cat']);
});

test('a large release goes on in slices, in order, and nobody passes meanwhile', () => {
  const ledger = withList();
  const buyers = buyerIds(3600);
  enterAll(ledger, buyers);
  ledger.runAll(restock(3500));
  const winners = told(ledger, 'entry.won');
  expect(ledger.claim('eve')).toEqual({ code: 'sold_out' });
  winners.push(...told(ledger, 'entry.won'));
  expect(winners.length).toBeLessThan(3500);
  expect(ledger.run(sweep)).toBe(false);
  expect([...winners, ...told(ledger, 'entry.won')]).toEqual(buyers.slice(0, 3500));
});

test('a long line closes in slices, and its sale cannot be reopened before that is done', () => {
  const ledger = withList();
  enterAll(ledger, buyerIds(2500));
  ledger.now = end;
  const reopen = () => ledger.run(editCampaign, { edit: { endsAt: end + minute } });
  expect(reopen()).toEqual({ code: 'wrong_state', state: 'closing' });
  while (ledger.run(sweep));
  expect(reopen()).toMatchObject({ status: 'live' });
  expect(enterAll(ledger, ['ann'])).toMatchObject([{ entry: { position: 1 } }]);
});

test("whoever a wave's limit puts off keeps their place, and wins once they have room", () => {
  const items = [
    { sku: 'shoe', price: 1000, stock: 0 },
    { sku: 'sock', price: 100, stock: 1 },
  ];
  const ledger = withList({ items, perBuyerLimit: null, waves: [{ startsAt: start, endsAt: end, perBuyerLimit: 1 }] });
  enterAll(ledger, ['ann', 'bob'], { sku: 'shoe' });
  const sock = ledger.win('ann', { sku: 'sock' });
  ledger.runAll(restock(2));
  expect(told(ledger, 'entry.won')).toEqual(['bob']);
  ledger.cancel(sock);
  expect(told(ledger, 'entry.won')).toEqual(['ann']);
});

test('the next wave goes back to the first of those whom a wave has put off', () => {
  const waves = [
    { startsAt: start, endsAt: start + minute },
    { startsAt: start + minute, endsAt: start + 2 * minute, audienceId: 'vip' },
    { startsAt: start + 2 * minute, endsAt: end },
  ];
  const ledger = withList({ waves, members: ['vip'], payWithinSeconds: 3000 });
  enterAll(ledger, ['ann', 'bob', 'vip', 'cat', 'dan', 'eve']);
  ledger.now += minute;
  ledger.runAll(restock(3));
  expect(told(ledger, 'entry.won')).toEqual(['vip']);
  ledger.now += minute;
  ledger.run(sweep);
  expect(told(ledger, 'entry.won')).toEqual(['ann', 'bob']);
  ledger.runAll(restock(3));
  expect(told(ledger, 'entry.won')).toEqual(['cat', 'dan', 'eve']);
});

test("an identity's order that expires in the same batch no longer counts against an entry", () => {
  const ledger = withList({
    stock: 1,
    limitBy: ['phone'],
    items: [
      { sku: 'shoe', price: 1000, stock: 0 },
      { sku: 'sock', price: 1, stock: 1 },
    ],
  });
  const facts = { identities: { phone: 'same' } };
  ledger.run(enter, claimOf('bob', { sku: 'shoe' }, facts));
  ledger.win('ann', { sku: 'sock' }, facts);
  ledger.now += minute;
  ledger.runAll(restock(1));
  expect(told(ledger, 'entry.won')).toEqual(['bob']);
});

test('a sale whose line takes the last release is announced as sold out, and never as restocked', () => {
  const waves = [
    { startsAt: start, endsAt: start + minute },
    { startsAt: start + minute, endsAt: end, items: [{ sku: 'shoe', release: 1 }] },
  ];
  const ledger = withList({ stock: 1, waves });
  enterAll(ledger, ['ann']);
  ledger.now += minute;
  ledger.run(sweep);
  expect(ledger.events).toEqual(['wave.started', 'order.held', 'entry.won', 'campaign.sold_out']);
});

test('a buyer cannot enter and withdraw for ever', () => {
  const ledger = withList();
  for (let turn = 0; turn < limits.entriesOfBuyer; turn++)
    ledger.run(withdrawEntry, ledger.run(enter, claimOf('ann')).entry);
  expect(ledger.run(enter, claimOf('ann'))).toMatchObject({ code: 'limit_reached' });
});

const twoItems = (stock) => ['shoe', 'sock'].map((sku) => ({ sku, price: 1000, stock }));
const forMembers = (fields = {}) => [
  { startsAt: start, endsAt: start + minute },
  { startsAt: start + minute, endsAt: end, audienceId: 'vip', ...fields },
];

test('a long run of outsiders in one line holds up no other line for long', () => {
  const members = buyerIds(1000, 'member');
  const ledger = withList({ items: twoItems(0), waves: forMembers(), members });
  enterAll(ledger, buyerIds(30), { sku: 'shoe' });
  enterAll(ledger, members, { sku: 'sock' });
  ledger.now += minute;
  ledger.runAll(restock(1), [changeStock, { sku: 'sock', delta: 1000 }]);
  expect(told(ledger, 'entry.won').length).toBeGreaterThan(900);
});

test('those who have been put off are not judged again for a cancel or an edit that cannot help them', () => {
  const ledger = withList({ waves: forMembers({ perBuyerLimit: 1 }), members: ['ann', 'bob'] });
  enterAll(ledger, [...buyerIds(2500), 'ann', 'bob']);
  ledger.now += minute;
  ledger.runAll(restock(1));
  ledger.run(sweep);
  const [[, hold]] = ledger.batch.events.filter(([type]) => type === 'order.held');
  ledger.run(editCampaign, { edit: { title: 'Other' } });
  ledger.cancel(hold);
  expect(told(ledger, 'entry.won')).toEqual(['bob']);
});

test('a request that differs is no repeat of the entry that has won', () => {
  const ledger = withList({ stock: 1, perBuyerLimit: 2 });
  enterAll(ledger, ['ann']);
  expect(enterAll(ledger, ['ann'], { quantity: 2 })).toMatchObject([{ code: 'limit_reached' }]);
  expect(enterAll(ledger, ['bob'], { quantity: limits.entryQuantity + 1 })).toMatchObject([
    { code: 'invalid_request' },
  ]);
});

const drawOf = (terms = {}) => flashSale({ kind: 'draw', drawAt: start + minute, ...terms });

test('entries that get their places in a batch that has served another line are served too', () => {
  const ledger = drawOf({ items: twoItems(1) });
  const [shoes, socks] = ['shoe', 'sock'].map((sku) =>
    enterAll(ledger, buyerIds(2, sku), { sku }).map(({ entry }, at) => ({ id: entry.id, rank: at + 1 })),
  );
  ledger.now += minute;
  const { seed } = ledger.run({ decide: drawRecordOf });
  ledger.run(sealEntries, { seed, entries: 4, entriesHash: 'any' });
  ledger.run(placeRanked, { seed, sku: 'shoe', from: 0, entries: shoes });
  ledger.now += minute;
  ledger.run(placeRanked, { seed, sku: 'sock', from: 0, entries: socks });
  expect(told(ledger, 'entry.won')).toEqual(['shoe-1', 'sock-0']);
});

test('a draw is not put off past its last wave or its public value, and shows when it really closed', () => {
  const move = (ledger, drawAt) => ledger.run(editCampaign, { edit: { drawAt } });
  const inWave = drawOf({ waves: [{ startsAt: start, endsAt: start + 10 * minute }] });
  const withSource = drawOf({ publicSource: 'Lottery 12' });
  for (const ledger of [inWave, withSource])
    expect(move(ledger, start + 20 * minute)).toMatchObject({ code: 'invalid_request' });
  withSource.now += 5000;
  const closed = { drawAt: new Date(withSource.now).toISOString(), version: 2 };
  expect([move(withSource, start + 1), move(withSource, start + 1)]).toMatchObject([closed, closed]);
});

test('late money does not pass, during a pause, those whom the wave had put off', () => {
  const ledger = withList({ stock: 1, waves: forMembers(), members: ['ann'] });
  const order = ledger.win('ann');
  enterAll(ledger, ['bob']);
  ledger.now += minute;
  ledger.run(editCampaign, { edit: { paused: true } });
  expect(ledger.pay(order)).toMatchObject({ refund: { reason: 'late_payment' } });
});

test('an entry from before `limitBy` was set counts under its identity', () => {
  const ledger = withList();
  const enterAs = (buyerId) => ledger.run(enter, claimOf(buyerId, {}, { identities: { phone: 'same' } }));
  enterAs('ann');
  ledger.run(editCampaign, { edit: { limitBy: ['phone'] } });
  expect(enterAs('bob')).toMatchObject({ code: 'limit_reached' });
});

test('a repeat with no key finds the entry that won for its quantity', () => {
  const ledger = withList({ stock: 3, perBuyerLimit: 3 });
  const [, second, repeat] = [1, 2, 2].flatMap((quantity) => enterAll(ledger, ['ann'], { quantity }));
  expect(repeat).toEqual({ entry: second.entry, replayed: true });
});
