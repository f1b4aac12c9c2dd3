import { describe, expect, test } from 'vitest';
import { ended, flashSale, groupBuy, redPacket, scheduled, twoItems } from '../support/campaigns.js';
import { bodyOf, outcomeOf } from '../support/client.js';
import { invalidAt } from '../support/refusals.js';
import { useOnrush } from '../support/running-onrush.js';

const { shop, buyer } = useOnrush();

describe.concurrent('a discount', () => {
  test.for([
    [1000, { type: 'amount_off', amount: 300 }, 700],
    [1000, { type: 'amount_off', amount: 999 }, 1],
    [0, { type: 'amount_off', amount: 300 }, 0],
    [1000, { type: 'threshold_off', threshold: 5000, amount: 2000 }, 1000],
    [1000, { type: 'threshold_off', threshold: 1000, amount: 300 }, 700],
    [1000, { type: 'threshold_off', threshold: 1001, amount: 300 }, 1000],
    [999, { type: 'percent_off', percent: 15 }, 849],
    [100, { type: 'percent_off', percent: 71 }, 29],
    [1000, { type: 'fixed_price', price: 990 }, 990],
    [1000, { type: 'fixed_price', price: 2000 }, 1000],
  ])('on %d of %j makes each unit %d, in the quote and the order', async ([price, discount, each]) => {
    for (const define of [flashSale, groupBuy]) {
      const campaign = await shop.create(define({ price, discount, perBuyerLimit: 3 }));
      const amount = 3 * each;
      expect(await bodyOf(buyer().quote(campaign, { quantity: 3 }))).toEqual({
        originalAmount: 3 * price,
        discount: 3 * price - amount,
        amount,
        eligible: true,
      });
      expect(await shop.sell(campaign, { quantity: 3, expectedAmount: amount })).toMatchObject({
        state: 'paid',
        amount,
      });
    }
  });

  test.for([
    ['type', { type: 'two_for_one' }],
    ['amount', { type: 'amount_off', amount: -1 }],
    ['threshold', { type: 'threshold_off', amount: 1 }],
    ['percent', { type: 'percent_off', percent: 101 }],
    ['amount', { type: 'fixed_price', price: 1, amount: 1 }],
  ])('is refused for its %s in %j', async ([field, discount]) => {
    expect(await shop.post('/v1/campaigns', groupBuy({ discount }))).toMatchObject(invalidAt(`discount.${field}`));
  });

  test.for([
    { type: 'amount_off', amount: 8800 },
    { type: 'threshold_off', threshold: 9000, amount: 10_000 },
    { type: 'percent_off', percent: 100 },
    { type: 'fixed_price', price: 0 },
  ])('of %j is refused, as it would take a whole price', async (discount) => {
    for (const define of [flashSale, groupBuy]) {
      const definition = define({ items: twoItems });
      expect(await shop.post('/v1/campaigns', { ...definition, discount })).toMatchObject(invalidAt('discount'));
      const campaign = await shop.create(definition);
      expect(await shop.edit(campaign, { discount })).toMatchObject(invalidAt('discount'));
      expect(await shop.campaign(campaign)).toEqual(campaign);
    }
  });

  test('refuses a price that it would take whole, in an edit, a new item and a file', async () => {
    const sale = await shop.create(flashSale({ discount: { type: 'amount_off', amount: 2000 } }));
    const items = `/v1/campaigns/${sale.id}/items`;
    expect(await shop.patch(`${items}/42`, { price: 1990 })).toMatchObject(invalidAt('price'));
    expect(await shop.post(items, { sku: '43', price: 2000, stock: 1 })).toMatchObject(invalidAt('price'));
    for (const query of ['', '?preview=true']) {
      const file = 'sku,price,stock\n42,19.90,10\n43,20.01,1\n44,5.00,1\n';
      const { errors } = await bodyOf(
        shop.post(`/v1/campaigns/${sale.id}/import${query}`, file, { 'content-type': 'text/csv' }),
        400,
      );
      expect(errors).toMatchObject([2, 4].map((line) => ({ path: 'price', line, fault: 'whole_price_off' })));
    }
    expect(await shop.campaign(sale)).toEqual(sale);
  });

  test('that ends after the quote makes the claim price_changed', async () => {
    const sale = await shop.create(flashSale({ discount: { type: 'fixed_price', price: 1 } }));
    const { amount } = await bodyOf(buyer().quote(sale));
    await shop.edit(sale, { discount: null });
    const { body } = await buyer().claim(sale, { expectedAmount: amount });
    expect(body).toMatchObject({ code: 'price_changed', amount: 9900 });
  });
});

describe.concurrent('a quote', () => {
  test('holds nothing and opens no team', async () => {
    const campaign = await shop.create(groupBuy());
    expect((await shop.quote(campaign, { buyerId: 'ann' })).body.eligible).toBe(true);
    expect(await shop.campaign(campaign)).toEqual(campaign);
    expect(await shop.list(`/v1/campaigns/${campaign.id}/teams`)).toEqual([]);
  });

  const lessStock = (units) => (campaign) => shop.changeStock(campaign, -units).then(() => ({}));

  const fullTeam = async (campaign) => {
    const { teamId } = await buyer().win(campaign);
    await Promise.all([buyer(), buyer()].map((member) => member.win(campaign, { teamId })));
    return { teamId };
  };

  test.for([
    ['not_started', scheduled()],
    ['ended', ended()],
    ['paused', { paused: true }],
    ['sold_out', {}, lessStock(10)],
    ['too_few_left', {}, lessStock(8)],
    ['forbidden', { shopOnly: true }],
    ['not_eligible', { audience: { id: 'nobody', restricts: ['join'] } }],
    ['price_changed', {}, () => ({ expectedAmount: 1 })],
    ['team_full', {}, fullTeam],
    ['limit_reached', {}, (campaign, caller) => caller.win(campaign).then(() => ({}))],
    [
      'too_many_holds',
      { maxUnpaidHolds: 1 },
      async (campaign, caller) => caller.cancel(await caller.win(campaign)).then(() => ({})),
    ],
  ])('says %s where the claim would', async ([code, fields, prepare]) => {
    const campaign = await shop.createThenEdit(groupBuy(), fields);
    const caller = buyer();
    const body = await prepare?.(campaign, caller);
    expect(await bodyOf(caller.quote(campaign, body))).toMatchObject({ amount: 9900, eligible: false, code });
    expect(await outcomeOf(caller.claim(campaign, body))).toBe(code);
  });

  test('needs an item to price', async () => {
    const sale = await shop.create(flashSale({ items: twoItems }));
    expect((await buyer().quote(sale, { sku: '43' })).body.amount).toBe(8800);
    expect(await buyer().quote(sale)).toMatchObject(invalidAt('sku'));
    expect(await outcomeOf(buyer().quote(await shop.create(redPacket())))).toBe('invalid_request');
  });
});
