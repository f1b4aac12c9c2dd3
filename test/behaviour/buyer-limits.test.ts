import { randomUUID } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { briefHolds, flashSale, groupBuy } from '../support/campaigns.js';
import { bodyOf, outcomeOf, withKey } from '../support/client.js';
import { verdictsOf } from '../support/entries.js';
import { untilExpired } from '../support/eventually.js';
import { newOperator } from '../support/operators.js';
import { askPass, passOf, winWithPass } from '../support/protection.js';
import { invalidAt } from '../support/refusals.js';
import { copyOf } from '../support/rehearsals.js';
import { useOnrush } from '../support/running-onrush.js';
import { newAudience, openNextWave, tablesWith, wavesOf } from './whole-events.js';

const { shop, buyer, anonymous, events, servers, database } = useOnrush({ env: { ONRUSH_LOG_LEVEL: 'debug' } });

const items = [
  { sku: 'a', price: 100, stock: 20, perBuyerLimit: 1 },
  { sku: 'b', price: 100, stock: 20 },
];
const byPhone = { limitBy: ['phone'] };
const onPhone = (phone: unknown, buyerId?: string) => buyer(buyerId, { phone });

describe.concurrent("an item's limit", () => {
  test("is null by default, and applies besides the campaign's", async () => {
    const [sale, ann] = [await shop.create(flashSale({ items, perBuyerLimit: 3 })), buyer()];
    expect(sale.items).toMatchObject([{ perBuyerLimit: 1 }, { perBuyerLimit: null }]);
    const first = await ann.win(sale, { sku: 'a' });
    await ann.win(sale, { sku: 'b' });
    expect((await ann.claim(sale, { sku: 'a' })).body).toMatchObject({ code: 'limit_reached', orderIds: [first.id] });
    expect(await outcomeOf(ann.claim(sale, { sku: 'b', quantity: 2 }))).toBe('limit_reached');
    await bodyOf(ann.cancel(first));
    await ann.win(sale, { sku: 'a' });
  });

  test('can be set for many items in one edit, which is whole or nothing', async () => {
    const [sale, ann] = [await shop.create(flashSale({ items, perBuyerLimit: null })), buyer()];
    const edit = (...edits) => shop.patch(`/v1/campaigns/${sale.id}/items`, { items: edits });
    await ann.win(sale, { sku: 'b', quantity: 2 });
    expect(await edit({ sku: 'a', price: 1 }, { sku: 'c', price: 1 })).toMatchObject(invalidAt('items.1.sku'));
    expect(await edit({ sku: 'b', perBuyerLimit: 0 })).toMatchObject(invalidAt('items.0.perBuyerLimit'));

    const imageUrl = 'https://shop.example/a.png';
    await bodyOf(edit({ sku: 'a', perBuyerLimit: null, imageUrl }, { sku: 'b', perBuyerLimit: 1, price: 70 }));
    expect(await anonymous.read(`/v1/storefront/${sale.id}`)).toMatchObject({
      version: 2,
      items: [{ price: 100, imageUrl }, { price: 70 }],
    });
    await ann.win(sale, { sku: 'a', quantity: 5 });
    expect(await outcomeOf(ann.claim(sale, { sku: 'b' }))).toBe('limit_reached');
  });
});

describe.concurrent('limitBy', () => {
  test('counts over all who share any value, and names no other buyer or order', async () => {
    const sale = await shop.create(flashSale({ limitBy: ['phone', 'device'] }));
    const using = (phone, device) => buyer(undefined, { phone, device });
    const order = await using('1', 'x').win(sale);
    for (const other of [using(1, 'y'), using('2', 'x')]) {
      const { body } = await other.claim(sale);
      expect(body).toMatchObject({ code: 'limit_reached', orderIds: [] });
      expect(JSON.stringify(body)).not.toMatch(new RegExp(`${order.id}|${order.buyerId}`));
    }
    await using('x', '1').win(sale);
    await bodyOf(shop.cancel(order));
    await using('1', 'y').win(sale);
  });

  test("takes values from the token or from the shop, never from a buyer's body", async () => {
    const sale = await shop.create(flashSale(byPhone));
    const identities = { phone: '1' };
    for (const given of [undefined, {}, { device: '1' }, { phone: '' }, { phone: null }, ['phone'], 'phone'])
      expect(await outcomeOf(buyer(undefined, given).claim(sale)), JSON.stringify(given)).toBe('not_eligible');
    expect(await outcomeOf(shop.claim(sale, { buyerId: 'ann' }))).toBe('not_eligible');
    for (const route of ['claims', 'quote', 'passes']) {
      const answer = await onPhone('2').post(`/v1/campaigns/${sale.id}/${route}`, { identities });
      expect(answer, route).toMatchObject(invalidAt('identities'));
    }
    await shop.win(sale, { buyerId: 'ann', identities });
    expect(await outcomeOf(onPhone('1').claim(sale))).toBe('limit_reached');
  });

  test('has up to four different names', async () => {
    for (const limitBy of [[...'abcde'], ['a', 'a']])
      expect(await shop.post('/v1/campaigns', flashSale({ limitBy }))).toMatchObject(invalidAt('limitBy'));
    expect(await shop.create(flashSale({ limitBy: [...'abcd'] }))).toMatchObject({ limitBy: [...'abcd'] });
  });

  test('holds in bulk, in quotes and for passes', async () => {
    const sale = await shop.create(flashSale({ ...byPhone, protection: { pass: true } }));
    const claims = ['1', '1', '2', undefined].map((phone) => ({ buyerId: randomUUID(), identities: { phone } }));
    const verdicts = verdictsOf(await shop.claimInBulk(sale, claims));
    expect(verdicts).toEqual(['held', 'limit_reached', 'held', 'not_eligible']);
    for (const [caller, body] of [[onPhone('1')], [shop, claims[1]]]) {
      expect(await bodyOf(caller.quote(sale, body))).toMatchObject({ eligible: false, code: 'limit_reached' });
      expect(await outcomeOf(askPass(caller, sale, body))).toBe('limit_reached');
    }
    expect(await outcomeOf(askPass(buyer(), sale))).toBe('not_eligible');
    expect(await bodyOf(onPhone('3').quote(sale))).toMatchObject({ eligible: true });
    await winWithPass(onPhone('3'), sale);
  });

  test("holds for an item's limit, a wave's, and unpaid holds", async () => {
    const waves = wavesOf({ perBuyerLimit: 2 }, {});
    const sale = await shop.create(flashSale({ ...byPhone, items, waves, perBuyerLimit: null, maxUnpaidHolds: 1 }));
    const order = await onPhone('1').win(sale, { sku: 'a' });
    expect(await outcomeOf(onPhone('1').claim(sale, { sku: 'a' }))).toBe('limit_reached');
    await onPhone('1').win(sale, { sku: 'b' });
    expect(await outcomeOf(onPhone('1').claim(sale, { sku: 'b' }))).toBe('limit_reached');
    await openNextWave(shop, sale);
    await onPhone('1').win(sale, { sku: 'b' });
    await bodyOf(shop.cancel(order));
    expect(await outcomeOf(onPhone('1').claim(sale, { sku: 'b' }))).toBe('too_many_holds');
  });

  test('holds for late money, and for the seats of a team', async () => {
    const sale = await shop.create(flashSale({ ...byPhone, ...briefHolds }));
    const late = await onPhone('1').win(sale);
    await bodyOf(shop.edit(sale, { payWithinSeconds: 900 }));
    await untilExpired(shop, late);
    await onPhone('1').win(sale);
    expect(await bodyOf(shop.pay(late))).toMatchObject({ outcome: 'refund_due' });

    const group = await shop.create(groupBuy({ ...byPhone, perBuyerLimit: null }));
    const { teamId } = await shop.sell(group, { identities: { phone: '1' } });
    expect((await onPhone('1').claim(group, { teamId })).status).toBe(409);
    await onPhone('2').win(group, { teamId });
  });

  test('answers a repeat, though the token has lost its identity', async () => {
    const [sale, key] = [await shop.create(flashSale(byPhone)), withKey()];
    const order = await onPhone('1', 'ann').win(sale, {}, key);
    expect(await bodyOf(buyer('ann').claim(sale, {}, key))).toEqual(order);
  });

  test('leaves its values in no table, event, activity entry or log', async () => {
    const sale = await shop.create(flashSale({ ...byPhone, protection: { pass: true } }));
    const phone = `tel-${randomUUID()}`;
    const claim = (suffix) => ({ buyerId: `of-${sale.id}${suffix}`, identities: { phone: phone + suffix } });
    await winWithPass(onPhone(phone), sale, withKey());
    await bodyOf(shop.pay(await shop.win(sale, claim(1), withKey())));
    await shop.winInBulk(sale, [claim(2)]);
    const { browser } = await newOperator(shop, 'editor');
    await browser.win(sale, claim(3));
    await browser.winInBulk(sale, [claim(4)]);
    await passOf(browser, sale, claim(5));
    const refused = await shop.claim(sale, { ...claim(6), quantity: 0 });
    const told = [refused.body, await events.all(), await shop.list('/v1/activity')];
    expect(JSON.stringify([told, await shop.read(`/v1/buyers/${claim(1).buyerId}`)])).not.toContain(phone);
    expect(await tablesWith(database, claim(3).buyerId)).toEqual(expect.arrayContaining(['activity', 'orders']));
    expect(await tablesWith(database, phone)).toEqual([]);
    expect(servers[0].output()).toContain(sale.id);
    expect(servers[0].output()).not.toContain(phone);
  });
});

test("a rehearsal's copy of a draft event has its limits, and is open to all with the whole stock", async () => {
  const audienceId = await newAudience(shop);
  const waves = wavesOf({}, { audienceId, perBuyerLimit: 2, items: [{ sku: 'a', release: 20 }] }).slice(1);
  const draft = await shop.create(flashSale({ ...byPhone, items, waves, perBuyerLimit: null, draft: true }));
  const copy = await copyOf(shop, draft);
  expect(copy).toMatchObject({ status: 'live', items: [{ available: 20 }, { available: 20 }] });
  const claims = [...'aabb'].map((sku) => ({ buyerId: randomUUID(), sku, identities: { phone: '1' } }));
  expect(verdictsOf(await shop.claimInBulk(copy, claims))).toEqual(['held', 'limit_reached', 'held', 'limit_reached']);
  await bodyOf(shop.delete(`/v1/rehearsals/${copy.id}`), 204);
  expect(await tablesWith(database, copy.id)).toEqual(['activity']);
  expect(await shop.campaign(draft)).toEqual(draft);
});
