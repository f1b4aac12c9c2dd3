import { expect, test } from 'vitest';
import { changeStock } from '../../src/kinds/sale/change-stock.js';
import { addItem } from '../../src/kinds/sale/edit-items.js';
import { mergeItems } from '../../src/kinds/sale/merge-items.js';
import { flashSale, groupBuy, minute } from './memory-ledger.js';

const shoes = (stock) => ({ rows: [{ item: { sku: 'shoe', price: 1000, stock } }] });

const afterPayment = (step) => (sale, order) => {
  sale.pay(order);
  step(sale, order);
};

function waitFor(sale, ms) {
  sale.now += ms;
  sale.view();
}

test.for([
  ['an expiry', true, (sale) => waitFor(sale, minute)],
  ['a cancellation', true, (sale, order) => sale.cancel(order)],
  ['a refund that restocks', true, afterPayment((sale, order) => sale.refund(order, true))],
  ['a failed team', true, afterPayment((sale) => waitFor(sale, 10 * minute))],
  ['more stock', true, (sale) => sale.run(changeStock, { sku: 'shoe', delta: 1 })],
  ['a new item', true, (sale) => sale.run(addItem, { item: { sku: 'sock', price: 1, stock: 1 } })],
  ['an import', true, (sale) => sale.run(mergeItems, shoes(11))],
  ['a claim', false, (sale) => sale.win('bob')],
  ['a payment', false, (sale, order) => sale.pay(order)],
  ['a refund that keeps the unit', false, afterPayment((sale, order) => sale.refund(order, false))],
  ['less stock', false, (sale) => sale.run(changeStock, { sku: 'shoe', delta: -1 })],
])('that units came free by %s is %s', ([, cameFree, step]) => {
  const sale = groupBuy();
  step(sale, sale.win('ann'));
  expect(sale.batch.restocked.size).toBe(Number(cameFree));
});

test.for([
  ['a claim', (sale) => sale.win('bob'), 'order.held'],
  ['less stock', (sale) => sale.run(changeStock, { sku: 'shoe', delta: -1 }), 'campaign.updated'],
  ['an import', (sale) => sale.run(mergeItems, shoes(1)), 'campaign.updated'],
])('selling out by %s is announced once', ([, step, event]) => {
  const sale = flashSale({ stock: 2 });
  const order = sale.win('ann');
  step(sale);
  expect(sale.events).toEqual([event, 'item.sold_out', 'campaign.sold_out']);
  sale.pay(order);
  expect(sale.events).not.toContain('campaign.sold_out');
});

test('a campaign is not sold out while another item is left', () => {
  const sale = flashSale({ items: ['shoe', 'sock'].map((sku) => ({ sku, price: 1000, stock: 1 })) });
  sale.win('ann', { sku: 'shoe' });
  expect(sale.events).toEqual(['order.held', 'item.sold_out']);
});

test('stock that is held cannot be taken away, and a change with a key is made once', () => {
  const sale = flashSale({ stock: 2 });
  sale.win('ann');
  expect(sale.run(changeStock, { sku: 'shoe', delta: -2 })).toEqual({ code: 'stock_in_use', available: 1 });
  expect(sale.run(mergeItems, shoes(0)).errors).toMatchObject([{ fault: 'stock_in_use' }]);
  const keyed = [
    changeStock,
    { sku: 'shoe', delta: 5, key: { scope: 'campaign', idempotencyKey: 'k', fingerprint: '5' } },
  ];
  sale.runAll(keyed, keyed);
  expect(sale.runAll(keyed)[0].items[0].stock).toBe(7);
});
