import { expect, test } from 'vitest';
import { editCampaign } from '../../src/rules/campaigns/edit-campaign.js';
import { voidCampaign } from '../../src/rules/campaigns/void-campaign.js';
import { claimUnits } from '../../src/rules/claims/claim-units.js';
import { redeemTicket } from '../../src/rules/claims/queued-claims.js';
import { deadlineOf } from '../../src/rules/orders/ticket.js';
import { claimOf, end, flashSale, minute, start } from './memory-ledger.js';

test.for([
  [start - 1, 'not_started'],
  [start, undefined],
  [end - 1, undefined],
  [end, 'ended'],
])('a claim at %d gets %s', ([now, code]) => {
  const sale = flashSale();
  sale.now = now;
  expect(sale.claim('ann').code).toBe(code);
});

test('a pause gives way to the end, and a void to nothing', () => {
  const sale = flashSale({ paused: true });
  expect(sale.claim('ann').code).toBe('paused');
  sale.now = end;
  expect(sale.claim('ann').code).toBe('ended');

  const voided = flashSale({ paused: true });
  voided.run(voidCampaign, { refundPaid: false });
  expect(voided.claim('ann').code).toBe('ended');
});

test.for([
  [{ shopOnly: true }, {}, 'forbidden'],
  [{}, { claimsEnabled: false }, 'paused'],
  [{}, { inRollout: false }, 'not_eligible'],
  [{ protection: { pass: true } }, { hasPass: false }, 'pass_required'],
])('with the terms %j and the facts %j a claim is %s, but a retry still meets its win', ([terms, facts, code]) => {
  const sale = flashSale(terms);
  const order = sale.win('ann', {}, { key: 'k', byShop: true });
  expect(sale.claim('bob', {}, facts).code).toBe(code);
  expect(sale.claim('ann', {}, { key: 'k', ...facts })).toEqual({ order, replayed: true });
});

const everyLimit = [
  { perBuyerLimit: 2, maxUnpaidHolds: 2 },
  { perBuyerLimit: null, maxUnpaidHolds: 2 },
  { perBuyerLimit: 2, maxUnpaidHolds: null },
  { perBuyerLimit: null, maxUnpaidHolds: null },
];

test.for(everyLimit)('under %j a key finds its order, even one that has lapsed, and no other request', (limits) => {
  const sale = flashSale(limits);
  const { id } = sale.win('ann', {}, { key: 'k' });
  expect(sale.claim('ann', { quantity: 2 }, { key: 'k' }).code).toBe('key_reused');
  expect(sale.claim('bob', {}, { key: 'k' }).replayed).toBe(false);
  sale.now += minute;
  expect(sale.claim('ann', {}, { key: 'k' })).toMatchObject({ replayed: true, order: { id, state: 'expired' } });
});

test.for(everyLimit)('under %j each limit holds within one batch and across several', (limits) => {
  const sale = flashSale(limits);
  const outcomes = sale.runAll(...Array(3).fill([claimUnits, claimOf('ann')]));
  const orderIds = outcomes.slice(0, 2).map(({ order }) => order.id);
  const pastLimit = limits.perBuyerLimit ? { code: 'limit_reached', orderIds } : { replayed: false };
  expect(outcomes[2]).toMatchObject(pastLimit);
  expect(sale.claim('ann')).toMatchObject(pastLimit);
  sale.now += minute;
  expect(sale.claim('ann').code).toBe(limits.maxUnpaidHolds ? 'too_many_holds' : undefined);
});

test('a lowered limit takes nothing away, and counts from the next batch', () => {
  const sale = flashSale({ perBuyerLimit: 3 });
  const [, won] = sale.runAll(
    [editCampaign, { edit: { perBuyerLimit: 1 } }],
    [claimUnits, claimOf('ann', { quantity: 2 })],
  );
  expect(sale.claim('ann')).toEqual({ code: 'limit_reached', orderIds: [won.order.id] });
});

test('the last unit is free again in the very millisecond in which its hold and its grace are over', () => {
  const sale = flashSale({ stock: 3, perBuyerLimit: 3, paymentGraceSeconds: 5 });
  sale.win('ann', { quantity: 2 });
  expect(sale.claim('bob', { quantity: 2 })).toEqual({ code: 'too_few_left', available: 1 });
  sale.win('bob');
  sale.now += minute + 4999;
  expect(sale.claim('cat').code).toBe('sold_out');
  sale.now++;
  sale.win('cat');
  expect(sale.events).toEqual(['order.expired', 'order.expired', 'item.restocked', 'order.held']);
});

test('an audience gets its discount, and a buyer who expects another amount gets no order', () => {
  const discount = { type: 'percent_off', percent: 10 };
  const sale = flashSale({ discount, audience: { id: 'vip', restricts: ['discount'] }, members: ['ann'] });
  expect(sale.quote('ann')).toEqual({ originalAmount: 1000, discount: 100, amount: 900, eligible: true });
  expect(sale.claim('bob', { expectedAmount: 900 })).toEqual({ code: 'price_changed', amount: 1000 });
  expect(sale.win('ann', { expectedAmount: 900 }).amount).toBe(900);
});

test('a ticket is decided once, and is refused from its deadline on', () => {
  const sale = flashSale({ payWithinSeconds: 3600 });
  const queued = (buyerId) => ({ ...claimOf(buyerId), ticket: { id: buyerId, buyerId, issuedAt: start } });
  sale.now = deadlineOf(queued('ann').ticket) - 1;
  const [first, second] = sale.runAll([redeemTicket, queued('ann')], [redeemTicket, queued('ann')]);
  expect(second).toEqual(first);
  expect(sale.events).toEqual(['order.held']);
  sale.now++;
  expect(sale.run(redeemTicket, queued('bob')).code).toBe('busy');
  expect(sale.run(redeemTicket, queued('ann'))).toEqual(first);
});
