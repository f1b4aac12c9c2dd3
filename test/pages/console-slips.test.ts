import { expect, test } from 'vitest';
import { flashSale, groupBuy, inSeconds, twoItems } from '../support/campaigns.js';
import { button, shows } from './browser.js';
import { act, actAndClose, faultOf, field, fill, link, row, useConsole, writesOf } from './console-visits.js';

const { shop, visit } = useConsole();

const threeItems = [...twoItems, { sku: '44', price: 7700, stock: 4 }];

const pricesOf = async (sale) => (await shop.campaign(sale)).items.map(({ sku, price }) => `${sku}: ${price}`);

test.for([
  ['Keep my whole list of items', ['42: 9900', '43: 500', '44: 7700']],
  ['Take their list of items', ['43: 8800', '44: 7700']],
] as const)('a price does not land on another item after someone removes a row: %s', async ([choice, prices]) => {
  const draft = await shop.create(flashSale({ draft: true, items: threeItems }));
  const page = await visit(`campaigns/${draft.id}/settings`);
  await fill(page, { Title: 'Mine' });
  await fill(field(page, 'Item 2'), { 'Price (CNY)': '5' });
  await shop.edit(draft, { items: threeItems.slice(1) });
  await shows(page, 'the two lists cannot be merged');
  await button(page, choice).click();
  await button(page, 'Save').click();
  await shows(page, 'Saved.');
  expect(await pricesOf(draft)).toEqual(prices);
  expect(await shop.campaign(draft)).toMatchObject({ title: 'Mine' });
});

test('a bulk edit reaches only the last selection, which it clears, and the search outlasts a reload', async () => {
  const sale = await shop.create(flashSale({ items: threeItems }));
  const page = await visit(`campaigns/${sale.id}`);
  await button(page, 'Select all 3').click();
  await fill(page, { 'Find by name or SKU': '43' });
  await shows(page, '3 selected, 2 of them not shown');
  await button(page, 'Select all 1').click();
  await actAndClose(page, 'Change prices', { 'Price (CNY)': '5' });
  expect(await pricesOf(sale)).toEqual(['42: 9900', '43: 500', '44: 7700']);
  expect(await page.getByRole('checkbox', { name: '43' }).isChecked()).toBe(false);
  await page.reload();
  expect(await field(page, 'Find by name or SKU').inputValue()).toBe('43');
});

test('a draft that is published meanwhile is not deleted, and its form says that the typing is left out', async () => {
  const draft = await shop.create(flashSale({ draft: true }));
  const page = await visit(`campaigns/${draft.id}/settings`);
  await fill(page, { Title: 'Too late' });
  await button(page, 'Delete').click();
  await shop.edit(draft, { draft: false });
  await shows(page, 'The campaign was published before you saved');
  await button(page, 'Delete for good').click();
  await shows(page, 'Someone else has changed the campaign.');
  expect(await shop.campaign(draft)).toMatchObject({ status: 'live' });
});

test('a block with no reason keeps the reason that is there', async () => {
  const page = await visit('');
  await link(page, 'Blocked buyers').click();
  await actAndClose(page, 'Block a buyer', { 'Buyer id': 'scalper', Reason: 'Resells' });
  await act(page, 'Block a buyer', { 'Buyer id': 'scalper' });
  await button(page, 'Cancel').waitFor({ state: 'detached' });
  expect(await shop.list('/v1/blocks')).toMatchObject([{ buyerId: 'scalper', reason: 'Resells' }]);
});

test('a wave that opens under its dialog is not called saved, and a new one cannot start in the past', async () => {
  const sale = await shop.create(flashSale({ waves: [{ startsAt: inSeconds(1000), endsAt: inSeconds(2000) }] }));
  const page = await visit(`campaigns/${sale.id}`);
  await button(row(page, 'Wave 1'), 'Change').click();
  await fill(page, { 'Units for each buyer in it': '2' });
  await shop.edit(sale, { waves: [{ ...sale.waves[0], startsAt: inSeconds(1) }] });
  await shows(page, 'This wave has started');
  await button(page, 'Save').click();
  expect(await faultOf(field(page, 'Ends'))).toMatch(/started while you were editing.*Nothing was saved/);
  await button(page, 'Cancel').click();

  await act(page, 'Add a wave', { Starts: '2020-01-01T10:00' });
  expect(await faultOf(field(page, 'Starts'))).toContain('This time has passed.');
});

test('Enter records no payment or refund, and lifts no limits', async () => {
  const sale = await shop.create(flashSale({ items: twoItems }));
  const order = await shop.win(sale, { buyerId: 'ann', sku: '42' });
  const page = await visit(`orders/${order.id}`);
  const writes = writesOf(page);
  async function pressEnterIn(name: string, label: string, typed: string) {
    await button(page, name).click();
    await fill(page, { [label]: typed });
    await page.keyboard.press('Enter');
    await button(page, 'Cancel').click();
    expect(writes).toEqual([]);
  }
  await pressEnterIn('Record a payment', 'The payment provider’s reference', 'in-1');
  await shop.pay(order);
  expect((await shop.refund(order, false)).status).toBe(200);
  await pressEnterIn('Mark as returned', 'The payment provider’s reference', 'out-1');
  await page.goto(`#/campaigns/${sale.id}`);
  await button(page, 'Select all 2').click();
  await pressEnterIn('Change limits', 'Limit for each buyer', '');
});

test('a draft names its leader’s price and its waves’ terms, and a new item that no wave takes is warned of', async () => {
  await shop.put('/v1/audiences/vip', { buyerIds: ['ann'] });
  const wave = { startsAt: inSeconds(1000), endsAt: inSeconds(2000), audienceId: 'vip' };
  const draft = await shop.create(
    groupBuy({
      draft: true,
      leaderDiscount: { type: 'amount_off', amount: 300 },
      waves: [
        { startsAt: inSeconds(-50), endsAt: inSeconds(-40) },
        { ...wave, items: [{ sku: '42', price: 500 }] },
      ],
    }),
  );
  const page = await visit(`campaigns/${draft.id}`);
  await shows(page, 'Waves for members only: 1 of 2');
  await shows(page, 'Leader: CN¥2.00');
  const dialog = await act(page, 'Add an item');
  await shows(page, 'No open or later wave takes a new item.');
  await fill(dialog, { SKU: '43', 'Price (CNY)': '10', Stock: '1' });
  await button(dialog, 'Add an item').click();
  await shows(page, 'Items in no open or later wave, which will not be on sale: 1 (43).');
  await link(page, 'Copy').click();
  await shows(page, /A wave’s own price hides.*Waves: 2\./);
  await shows(page, 'Leader: CN¥96.00');
});
