import { expect, test } from 'vitest';
import { settleShare } from '../../src/kinds/red-packet/settle-share.js';
import { addItem } from '../../src/kinds/sale/edit-items.js';
import { editCampaign } from '../../src/rules/campaigns/edit-campaign.js';
import { end, flashSale, minute, redPacket } from './memory-ledger.js';

test('the shares add up to the total, each buyer has one, and the first of the largest has the best luck', () => {
  const packet = redPacket();
  const shares = ['ann', 'bob'].map((buyerId) => packet.win(buyerId));
  expect(packet.claim('ann')).toEqual({ order: shares[0], replayed: true });
  expect(packet.view()).toMatchObject({ remainingAmount: 100, remainingShares: 1, bestLuckOrderId: null });
  packet.win('cat');
  expect(packet.view()).toMatchObject({ remainingAmount: 0, remainingShares: 0, bestLuckOrderId: shares[0].id });
  expect(packet.claim('dan').code).toBe('sold_out');
});

test('the remainder goes back to its sender once, so a packet cannot be reopened as a sale can', () => {
  const [packet, sale] = [redPacket({ senderId: 'sam', fundingReference: 'wx-1' }), flashSale()];
  packet.win('ann', {}, { byShop: true });
  packet.now = sale.now = end;
  expect(packet.view()).toMatchObject({ remainingAmount: 0, returnedAmount: 200 });
  expect(packet.batch.events[0]).toMatchObject([
    'refund.due',
    { payeeId: 'sam', paymentReference: 'wx-1', amount: 200 },
  ]);

  const reopening = { edit: { endsAt: end + minute } };
  expect(packet.run(editCampaign, reopening)).toEqual({ code: 'wrong_state', state: 'ended' });
  expect(packet.events).toEqual([]);
  expect(sale.run(editCampaign, reopening).status).toBe('live');
});

test('a share is settled under one reference', () => {
  const packet = redPacket();
  const share = packet.win('ann');
  const settled = packet.onOrder(settleShare, share, { reference: 'first' });
  expect(settled.state).toBe('settled');
  expect(packet.onOrder(settleShare, share, { reference: 'first' })).toEqual(settled);
  expect(packet.onOrder(settleShare, share, { reference: 'second' })).toMatchObject({
    code: 'wrong_state',
    reference: 'first',
  });
});

test("a packet has no price, no items and none of a sale's settings", () => {
  const packet = redPacket();
  expect(packet.pay(packet.win('ann')).code).toBe('wrong_state');
  expect(packet.quote('bob').code).toBe('invalid_request');
  expect(packet.run(addItem, { item: { sku: 'shoe', price: 1, stock: 1 } }).code).toBe('invalid_request');
  expect(packet.run(editCampaign, { edit: { perBuyerLimit: 2 } }).code).toBe('invalid_request');
});

test.for([{ id: undefined }, { total: 2 }, { maxShare: 99 }, { minShare: 101 }])(
  'a packet with %j is refused',
  (terms) => {
    expect(redPacket(terms).created.code).toBe('invalid_request');
  },
);
