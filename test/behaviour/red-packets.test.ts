import { describe, expect, test } from 'vitest';
import { ended, flashSale, inSeconds, redPacket, scheduled } from '../support/campaigns.js';
import { bodyOf, outcomeOf, withKey } from '../support/client.js';
import { claimsOf, pluck, secondsBetween, sumOf } from '../support/entries.js';
import { eventually } from '../support/eventually.js';
import { invalidAt } from '../support/refusals.js';
import { useOnrush } from '../support/running-onrush.js';

const { shop, buyer, events } = useOnrush();

async function emptyPacket(fields) {
  const packet = await shop.create(redPacket(fields));
  const orders = await shop.winInBulk(packet, claimsOf(packet.shares));
  return { packet, orders, amounts: pluck(orders, 'amount') };
}

const untilEnded = (packet) => eventually(async () => (await events.of(packet)).at(-1), { type: 'campaign.ended' });

describe.concurrent('a new packet', () => {
  test('starts now, ends in 24 hours, and is whole', async () => {
    const packet = await shop.create(redPacket());
    expect(packet).toMatchObject({
      status: 'live',
      startsAt: packet.createdAt,
      shopOnly: false,
      remainingAmount: 1000,
      remainingShares: 5,
      bestLuckOrderId: null,
    });
    expect(secondsBetween(packet.startsAt, packet.endsAt)).toBe(24 * 3600);
  });

  test('can be told when to start and end', async () => {
    const times = scheduled();
    const packet = await shop.create(redPacket(times));
    expect(packet).toMatchObject({ ...times, status: 'scheduled' });
    expect(await outcomeOf(buyer().claim(packet))).toBe('not_started');
  });

  test('needs an id or a key', async () => {
    const nameless = redPacket({ id: undefined });
    expect(await shop.post('/v1/campaigns', nameless)).toMatchObject(invalidAt('id'));
    expect(await outcomeOf(shop.post('/v1/campaigns', nameless, withKey()))).toBe(201);
  });

  test.for([
    [{ senderId: 'ann' }, 'forbidden'],
    [{ senderId: 0 }, 'forbidden'],
    [{ senderId: 'ann', shopOnly: false }, 201],
    [{ senderId: null }, 201],
  ])("with %j answers a buyer's own claim with %s", async ([fields, outcome]) => {
    expect(await outcomeOf(buyer().claim(await shop.create(redPacket(fields))))).toBe(outcome);
  });

  test.for([
    { total: 10, shares: 15 },
    { total: 0, shares: 1 },
    { total: 10, shares: 0 },
    { total: 10.5, shares: 2 },
    { total: 99, shares: 10, minShare: 10 },
    { total: 101, shares: 10, maxShare: 10 },
    { total: 100, shares: 10, minShare: 11, maxShare: 9 },
    { total: 100, shares: 1, minShare: 101 },
    { minShare: 0 },
    { split: 'lucky' },
    { endsAt: '2001-01-01T00:00:00Z' },
  ])('of %j is impossible', async (fields) => {
    expect(await outcomeOf(shop.post('/v1/campaigns', redPacket(fields)))).toBe('invalid_request');
  });
});

describe.concurrent('shares', () => {
  test.for([
    [{ total: 100, shares: 100 }, 1, 1],
    [{ total: 101, shares: 100 }, 1, 2],
    [{ total: 777, shares: 1 }, 777, 777],
    [{ total: 10_000, shares: 50 }, 1, 9951],
    [{ total: 10_000, shares: 50, minShare: 150, maxShare: 220 }, 150, 220],
    [{ total: 500, shares: 50, maxShare: 10 }, 10, 10],
    [{ total: 1e11, shares: 3 }, 1, 1e11],
    [{ total: 1000, shares: 30, split: 'equal' }, 33, 34],
  ])('of %j sum to the total, each from %d to %d', async ([fields, least, most]) => {
    const { packet, amounts } = await emptyPacket(fields);
    expect(sumOf(amounts)).toBe(fields.total);
    expect(amounts.filter((amount) => amount < least || amount > most)).toEqual([]);
    expect(await shop.campaign(packet)).toMatchObject({ remainingAmount: 0, remainingShares: 0 });
    expect(await outcomeOf(buyer().claim(packet))).toBe('sold_out');
  });

  test('of a random split differ from packet to packet', async () => {
    const [one, other] = [await emptyPacket({ total: 1e9 }), await emptyPacket({ total: 1e9 })];
    expect(one.amounts).not.toEqual(other.amounts);
  });

  test('are awarded at once, and the best luck is known only after the last', async () => {
    const packet = await shop.create(redPacket({ total: 1e9 }));
    const orders = [];
    for (let remainingShares = 5; remainingShares > 0; remainingShares--) {
      const remainingAmount = 1e9 - sumOf(pluck(orders, 'amount'));
      expect(await shop.campaign(packet)).toMatchObject({ remainingAmount, remainingShares, bestLuckOrderId: null });
      orders.push(await buyer().win(packet));
    }
    expect(orders[0]).toMatchObject({ state: 'awarded', quantity: 1, currency: 'CNY', expiresAt: null });
    const [best] = orders.toSorted((one, other) => other.amount - one.amount);
    expect(await shop.campaign(packet)).toMatchObject({ bestLuckOrderId: best.id, version: packet.version });
  });

  test('that tie give the best luck to the earlier', async () => {
    const { packet, orders, amounts } = await emptyPacket({ total: 1003, shares: 10, split: 'equal' });
    expect((await shop.campaign(packet)).bestLuckOrderId).toBe(orders[amounts.indexOf(101)].id);
  });

  test('are one to a buyer, who gets the same order for ever', async () => {
    const packet = await shop.create(redPacket({ shares: 2 }));
    const ann = buyer('ann');
    const share = await ann.win(packet, {}, withKey());
    for (const meanwhile of [
      () => {},
      () => buyer().win(packet),
      () => shop.edit(packet, { paused: true }),
      () => shop.edit(packet, ended()),
      () => shop.void(packet, true),
    ]) {
      await meanwhile();
      expect(await bodyOf(ann.claim(packet))).toEqual(share);
      expect(await bodyOf(ann.claim(packet, {}, withKey()))).toEqual(share);
    }
  });

  test('are one to a buyer within a bulk claim', async () => {
    const packet = await shop.create(redPacket());
    const [first, again] = await shop.winInBulk(packet, [{ buyerId: 'ann' }, { buyerId: 'ann' }]);
    expect(again).toEqual(first);
    expect((await shop.campaign(packet)).remainingShares).toBe(4);
  });

  test.for([
    ['quantity', 2],
    ['sku', '42'],
    ['teamId', 'team'],
  ])('cannot be claimed with the %s %j', async ([field, value]) => {
    expect(await buyer().claim(await shop.create(redPacket()), { [field]: value })).toMatchObject(invalidAt(field));
  });

  test('are settled once, and refuse a second payout', async () => {
    const packet = await shop.create(redPacket());
    const share = await buyer('ann').win(packet);
    const settled = await bodyOf(shop.settle(share, 'payout-1'));
    expect(settled).toMatchObject({ state: 'settled', reference: 'payout-1', version: share.version + 1 });
    expect(await bodyOf(shop.settle(share, 'payout-1'))).toEqual(settled);
    const second = await bodyOf(shop.settle(share, 'payout-2'), 409);
    expect(second).toMatchObject({ code: 'wrong_state', state: 'settled', reference: 'payout-1' });
    expect(await bodyOf(buyer('ann').claim(packet))).toEqual(settled);
  });

  test('cannot be paid for, cancelled or refunded', async () => {
    const share = await buyer().win(await shop.create(redPacket()));
    const answers = [await shop.pay(share), await shop.cancel(share), await shop.refund(share, true)];
    expect(pluck(answers, 'outcome')).toEqual(['wrong_state', 'wrong_state', 'wrong_state']);
  });
});

describe.concurrent('at the end', () => {
  test('the remainder becomes one refund to the sender, and the packet stays shut', async () => {
    const packet = await shop.create(redPacket({ senderId: 'ann', fundingReference: 'wx-1' }));
    const share = await shop.win(packet, { buyerId: 'bob' });
    await shop.edit(packet, { endsAt: inSeconds(1) });
    await untilEnded(packet);
    expect(await outcomeOf(shop.edit(packet, { endsAt: inSeconds(3600) }))).toBe('wrong_state');
    expect(await outcomeOf(shop.claim(packet, { buyerId: 'cai' }))).toBe('ended');
    await shop.void(packet, true);
    const amount = 1000 - share.amount;
    expect(await shop.refunds(packet)).toMatchObject([
      { amount, payeeId: 'ann', paymentReference: 'wx-1', orderId: null, reason: 'packet_remainder', state: 'due' },
    ]);
    expect(await shop.campaign(packet)).toMatchObject({ remainingAmount: 0, returnedAmount: amount });
  });

  test('an untouched packet with no sender is returned whole, though it is paused', async () => {
    const packet = await shop.createThenEdit(redPacket(), { ...ended(), paused: true });
    await untilEnded(packet);
    expect(await shop.refunds(packet)).toMatchObject([{ amount: 1000, payeeId: null }]);
  });

  test.for([ended(), { startsAt: inSeconds(-86_401) }])('no packet can begin, as with %j', async (times) => {
    const packet = redPacket(times);
    expect(await shop.post('/v1/campaigns', packet)).toMatchObject(invalidAt('endsAt'));
    expect(await shop.refunds(packet)).toEqual([]);
  });

  test('an empty packet owes nothing', async () => {
    const { packet } = await emptyPacket({});
    await shop.edit(packet, ended());
    await untilEnded(packet);
    expect(await shop.refunds(packet)).toEqual([]);
  });
});

describe.concurrent('the list of shares', () => {
  const sharesOf = (caller, { id }) => caller.get(`/v1/campaigns/${id}/shares`);
  const nameless = ({ id, amount, createdAt }) => ({ id, amount, createdAt });

  test('has the first 50 and the best luck, and names nobody', async () => {
    const { packet, orders, amounts } = await emptyPacket({ total: 100_000, shares: 60 });
    expect(await bodyOf(sharesOf(buyer(), packet))).toEqual({
      first: orders
        .toSorted((one, other) => (one.id < other.id ? -1 : 1))
        .slice(0, 50)
        .map(nameless),
      bestLuck: nameless(orders[amounts.indexOf(Math.max(...amounts))]),
    });
  });

  test('is there only for a packet, and only for those who may see it', async () => {
    await bodyOf(shop.put('/v1/audiences/family', { buyerIds: ['ann'] }));
    const packet = await shop.create(redPacket({ audience: { id: 'family' } }));
    expect(await bodyOf(sharesOf(buyer('ann'), packet))).toEqual({ first: [], bestLuck: null });
    for (const hidden of [packet, await shop.create(flashSale()), { id: 'none' }])
      expect(await outcomeOf(sharesOf(buyer(), hidden))).toBe('not_found');
  });
});
