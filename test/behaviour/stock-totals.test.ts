import { describe, expect, test } from 'vitest';
import { flashSale, redPacket, twoItems } from '../support/campaigns.js';
import { bodyOf, outcomeOf } from '../support/client.js';
import { watch } from '../support/live-socket.js';
import { newKey } from '../support/operators.js';
import { invalidAt } from '../support/refusals.js';
import { useOnrush } from '../support/running-onrush.js';
import { deleteCampaign, setStock, wavesOf } from './whole-events.js';

const { shop, buyer, anonymous, events, servers } = useOnrush();

describe.concurrent('setting stock totals', () => {
  test('leaves the version, is announced once, and reaches the storefront and the socket', async () => {
    const sale = await shop.create(flashSale({ items: twoItems }));
    const live = await watch(servers[0], sale);
    await anonymous.read(`/v1/storefront/${sale.id}`);
    const set = (totals) => events.causedBy(sale, () => bodyOf(setStock(shop, sale, totals)));
    expect(await set({ 42: 7, 43: 0 })).toEqual(['campaign.updated', 'item.sold_out']);
    const items = [{ stock: 7 }, { stock: 0 }];
    expect(await anonymous.read(`/v1/storefront/${sale.id}`)).toMatchObject({ version: 1, items });
    await live.hears({ type: 'stock', items });
    live.socket.close();

    expect(await set({ 42: 7, 43: 0 })).toEqual([]);
    expect(await set({ 43: 1 })).toEqual(['campaign.updated', 'item.restocked']);
    await bodyOf(shop.edit(sale, { title: 'Not spoilt' }, { 'if-match': '"1"' }));
  });

  test('raises a total to what is held, sold and unreleased, and says so', async () => {
    const waves = wavesOf({}, { items: [{ sku: '42', release: 3 }] });
    const sale = await shop.create(flashSale({ items: [{ ...twoItems[0], stock: 10 }, twoItems[1]], waves }));
    await buyer().win(sale, { sku: '42' });
    await shop.sell(sale, { sku: '42' });
    expect((await bodyOf(setStock(shop, sale, { 42: 1, 43: 2 }))).items).toEqual([
      { sku: '42', stock: 5, unreleased: 3, available: 0, held: 1, sold: 1, adjusted: true },
      { sku: '43', stock: 2, unreleased: 0, available: 2, held: 0, sold: 0, adjusted: false },
    ]);
  });

  test('names a bad item and changes nothing', async () => {
    const sale = await shop.create(flashSale());
    expect(await setStock(shop, sale, { 42: 1, missing: 1 })).toMatchObject(invalidAt('items.1.sku'));
    expect(await setStock(shop, sale, { 42: -1 })).toMatchObject(invalidAt('items.0.stock'));
    const twice = { items: [1, 2].map((stock) => ({ sku: '42', stock })) };
    expect(await shop.put(`/v1/campaigns/${sale.id}/stock`, twice)).toMatchObject(invalidAt('items.1.sku'));
    expect(await shop.campaign(sale)).toEqual(sale);
    expect(await outcomeOf(setStock(shop, await shop.create(redPacket()), { 42: 1 }))).toBe('invalid_request');
  });

  test('takes 1,000 items in one call, with one event', async () => {
    const items = Array.from({ length: 1000 }, (_, sku) => ({ sku: `s${sku}`, price: 100, stock: 1 }));
    const sale = await shop.create(flashSale({ items }));
    const totals = Object.fromEntries(items.map(({ sku }, place) => [sku, place + 2]));
    expect(await events.causedBy(sale, () => bodyOf(setStock(shop, sale, totals)))).toEqual(['campaign.updated']);
    expect((await shop.campaign(sale)).items.map(({ stock }) => stock)).toEqual(Object.values(totals));
  });

  test('is all that a key with the scope `stock` can do, besides adding to stock', async () => {
    const [sale, { client }] = [await shop.create(flashSale()), await newKey(shop, 'stock')];
    await bodyOf(setStock(client, sale, { 42: 4 }));
    expect(await bodyOf(client.changeStock(sale, 1))).toEqual({
      items: [{ sku: '42', stock: 5, unreleased: 0, available: 5, held: 0, sold: 0 }],
    });
    const others = [
      client.get('/v1/orders'),
      client.get(`/v1/campaigns/${sale.id}`),
      client.edit(sale, { paused: true }),
      client.patch(`/v1/campaigns/${sale.id}/items/42`, { price: 1 }),
      client.claim(sale, { buyerId: 'ann' }),
      deleteCampaign(client, sale),
      setStock((await newKey(shop, 'read', 'orders')).client, sale, { 42: 1 }),
    ];
    expect(await Promise.all(others.map(outcomeOf))).toEqual(others.map(() => 'forbidden'));
    expect(await shop.stock(sale)).toMatchObject({ available: 5 });
  });
});
