import { describe, expect, test } from 'vitest';
import { briefHolds, ended, flashSale, groupBuy, inSeconds, redPacket, twoItems } from '../support/campaigns.js';
import { bodyOf, outcomeOf } from '../support/client.js';
import { claimsOf, pluck } from '../support/entries.js';
import { untilExpired } from '../support/eventually.js';
import { invalidAt } from '../support/refusals.js';
import { useOnrush } from '../support/running-onrush.js';

const { shop, buyer, events } = useOnrush();

const statesOf = async (orders) => pluck(await Promise.all(orders.map((order) => shop.order(order))), 'state');

describe.concurrent('a void', () => {
  test('must say what becomes of paid orders', async () => {
    expect(await shop.void(await shop.create(flashSale()), undefined)).toMatchObject(invalidAt('refundPaid'));
  });

  test.for([
    [false, 'paid', 1, []],
    [true, 'refunded', 0, [{ reason: 'campaign_voided', amount: 9900, state: 'due' }]],
  ])('with refundPaid %s cancels holds and leaves a paid order %s', async ([refundPaid, state, sold, refunds]) => {
    const sale = await shop.create(flashSale());
    const orders = [await buyer().win(sale), await shop.sell(sale)];
    expect(await bodyOf(shop.void(sale, refundPaid))).toMatchObject({ status: 'voided', items: [{ held: 0, sold }] });
    expect(await statesOf(orders)).toEqual(['cancelled', state]);
    expect(await shop.refunds(sale)).toMatchObject(refunds);
    expect(await events.causedBy(sale, () => bodyOf(shop.void(sale, refundPaid)))).toEqual([]);
  });

  test('can be repeated to refund the paid orders after all, each once', async () => {
    const sale = await shop.create(flashSale());
    const orders = [await shop.sell(sale), await shop.sell(sale)];
    await shop.void(sale, false);
    await bodyOf(shop.refund(orders[0], false));
    await shop.void(sale, true);
    expect(await statesOf(orders)).toEqual(['refunded', 'refunded']);
    expect(pluck(await shop.refunds(sale), 'reason')).toEqual(['requested', 'campaign_voided']);
  });

  test('reaches a campaign that has ended', async () => {
    const sale = await shop.create(flashSale());
    const order = await buyer().win(sale);
    await shop.edit(sale, ended());
    expect((await shop.void(sale, false)).body.status).toBe('voided');
    expect(await statesOf([order])).toEqual(['cancelled']);
  });

  test('is for good: no claim or edit revives the campaign', async () => {
    const sale = await shop.create(flashSale());
    const voided = await bodyOf(shop.void(sale, false));
    expect(await outcomeOf(buyer().claim(sale))).toBe('ended');
    for (const change of [
      () => shop.edit(sale, { paused: false, endsAt: inSeconds(7200) }),
      () => shop.changeStock(sale, 1),
      () => shop.post(`/v1/campaigns/${sale.id}/items`, twoItems[1]),
    ]) {
      expect(await outcomeOf(change())).toBe('wrong_state');
    }
    expect(await shop.campaign(sale)).toEqual(voided);
  });

  test('is for good: no money revives an order', async () => {
    const sale = await shop.create(flashSale());
    const held = await buyer().win(sale);
    await shop.edit(sale, briefHolds);
    const expired = await untilExpired(shop, await buyer().win(sale));
    await shop.void(sale, false);
    for (const order of [held, expired]) expect((await shop.pay(order)).body.outcome).toBe('refund_due');
    expect(await statesOf([held, expired])).toEqual(['cancelled', 'expired']);
  });

  test.for([
    [false, 'paid'],
    [true, 'refunded'],
  ])("with refundPaid %s fails open teams, and leaves a formed team's orders %s", async ([refundPaid, state]) => {
    const campaign = await shop.create(groupBuy({ teamSize: 2 }));
    const formed = await shop.sell(campaign);
    await shop.sell(campaign, { teamId: formed.teamId });
    const payer = await shop.sell(campaign);
    const holder = await buyer().win(campaign, { teamId: payer.teamId });
    await shop.void(campaign, refundPaid);
    expect([await shop.team(formed), await shop.team(payer)]).toMatchObject([{ state: 'formed' }, { state: 'failed' }]);
    expect(await statesOf([formed, payer, holder])).toEqual([state, 'refunded', 'cancelled']);
    expect(await shop.refunds(campaign)).toHaveLength(refundPaid ? 3 : 1);
    expect(await outcomeOf(buyer().claim(campaign, { teamId: payer.teamId }))).toBe('ended');
  });

  test("returns a packet's remainder once, and leaves its shares to be settled", async () => {
    const packet = await shop.create(redPacket({ senderId: 'ann' }));
    const share = await shop.win(packet, { buyerId: 'bob' });
    await shop.void(packet, false);
    expect(await bodyOf(shop.void(packet, true))).toMatchObject({ status: 'voided', remainingAmount: 0 });
    expect(await shop.refunds(packet)).toMatchObject([{ payeeId: 'ann', amount: 1000 - share.amount }]);
    expect(await outcomeOf(shop.claim(packet, { buyerId: 'cai' }))).toBe('ended');
    expect((await shop.settle(share)).body.state).toBe('settled');
  });
});

test.for([
  ['flash sale', flashSale, 0],
  ['group buy', groupBuy, 1100],
])('a void has closed all 1,100 orders of a %s by the time it answers', async ([, define, teams]) => {
  const campaign = await shop.create(define({ stock: 3300 }));
  const early = await shop.winInBulk(campaign, claimsOf(1000));
  const late = await shop.winInBulk(campaign, claimsOf(100, { prefix: 'late' }));
  const paid = [early[0], early[999], late[0], late[99]];
  for (const order of paid) await shop.pay(order);

  expect((await bodyOf(shop.void(campaign, true))).items).toMatchObject([{ available: 3300, held: 0, sold: 0 }]);
  expect(pluck(await shop.refunds(campaign), 'orderId').sort()).toEqual(pluck(paid, 'id').sort());
  const types = await events.typesOf(campaign);
  const count = (wanted) => types.filter((type) => type === wanted).length;
  expect(['order.cancelled', 'order.refunded', 'team.failed'].map(count)).toEqual([1096, 4, teams]);
});
