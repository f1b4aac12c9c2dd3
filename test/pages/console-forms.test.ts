import { expect, test } from 'vitest';
import { flashSale, groupBuy, twoItems } from '../support/campaigns.js';
import { button, expectAccessible, shows } from './browser.js';
import { act, chooseFile, faultOf, field, fill, link, row, useConsole } from './console-visits.js';

const { shop, visit } = useConsole();

const oneItem = { SKU: '42', 'Price (USD)': '10', Stock: '5' };

async function create(page, id) {
  await button(page, 'Save as a draft').click();
  await page.waitForURL(new RegExp(`#/campaigns/${id}$`));
  return shop.campaign({ id });
}

test('a form speaks in a currency with no cents and in a named zone, previews the price, and puts errors by their fields', async () => {
  const page = await visit('new/flash_sale');
  await fill(page, { Id: 'tokyo', Currency: { option: 'JPY' }, SKU: '42', 'Price (JPY)': '999.5', Stock: '５' });
  await button(page, 'Save as a draft').click();
  expect(await faultOf(field(page, 'Title'))).toBe('Fill this in.');
  expect(await faultOf(field(page, 'Price (JPY)'))).toBe('Use a whole number: JPY has no cents.');
  await field(page, 'Title').and(page.locator(':focus')).waitFor();
  await expectAccessible(page);

  await fill(page, {
    Title: 'Tokyo',
    'Price (JPY)': '999',
    Discount: { option: 'percent_off' },
    'Percent off': '15',
    'Time zone': { option: 'Asia/Tokyo' },
    Starts: '2040-06-18T20:00',
    Ends: '2040-06-18T19:00',
  });
  await field(page, 'What buyers pay').getByText('¥849').waitFor();
  await button(page, 'Save as a draft').click();
  expect(await faultOf(field(page, 'Ends'))).toBe('Must be after the start.');
  await button(page, '中文').click();
  expect(await faultOf(field(page, '结束时间'))).toBe('须晚于开始时间。');
  await button(page, 'English').click();

  await fill(page, { Ends: '2040-06-18T21:00' });
  expect(await create(page, 'tokyo')).toMatchObject({
    currency: 'JPY',
    startsAt: '2040-06-18T11:00:00.000Z',
    discount: { type: 'percent_off', percent: 15 },
    items: [{ sku: '42', price: 999, stock: 5 }],
  });
  await shows(page, '2040-06-18 19:00:00');
});

test('daily slots keep their time of day when the clocks change, and a skipped time is refused', async () => {
  const page = await visit('new/flash_sale');
  await fill(page, { Title: 'Daily', Id: 'daily', ...oneItem, 'Time zone': { option: 'America/New_York' } });
  await fill(page, { 'Repeat over daily time slots': true, 'First day': '2040-03-10', 'Last day': '2040-03-11' });
  await fill(page, { 'Starts each day at': '2:30', 'Minutes for each slot': '30' });
  await button(page, 'Save as a draft').click();
  expect(await faultOf(field(page, 'Starts each day at'))).toContain('skipped');

  await fill(page, { 'Starts each day at': '20：00，9:00' });
  const { waves } = await create(page, 'daily');
  expect(waves.map(({ startsAt, endsAt }) => [startsAt.slice(5, 16), endsAt.slice(11, 16)])).toEqual([
    ['03-10T14:00', '14:30'],
    ['03-11T01:00', '01:30'],
    ['03-11T13:00', '13:30'],
    ['03-12T00:00', '00:30'],
  ]);
});

test('a packet that cannot be split says so, and a good one is made', async () => {
  const page = await visit('new/red_packet');
  await fill(page, { Title: 'Thanks', Id: 'thanks', 'Total (USD)': '0.05', Shares: '10' });
  await button(page, 'Save as a draft').click();
  expect(await faultOf(field(page, 'Total (USD)'))).toBe('Too little for this many shares.');
  await fill(page, { 'Total (USD)': '88.88' });
  expect(await create(page, 'thanks')).toMatchObject({ kind: 'red_packet', total: 8888, shares: 10, split: 'random' });
});

test('a copy has all the settings of its original', async () => {
  await shop.put('/v1/audiences/vip', { buyerIds: ['ann'] });
  const { id, startsAt, endsAt, createdAt, ...settings } = await shop.create(
    groupBuy({
      items: twoItems.map((item) => ({ ...item, perBuyerLimit: 2, imageUrl: 'https://shop.example/shoe.png' })),
      perBuyerLimit: null,
      payWithinSeconds: 100,
      discount: { type: 'threshold_off', threshold: 9000, amount: 5 },
      audience: { id: 'vip', restricts: ['discount'] },
      protection: { captcha: 'pow', waitingRoom: { admitPerSecond: 7 } },
      metadata: { floor: 2 },
      limitBy: ['phone', 'device'],
      minTeamSize: 2,
      leaderDiscount: { type: 'amount_off', amount: 300 },
      memberAudienceId: 'vip',
    }),
  );
  const page = await visit(`campaigns/${id}`);
  await link(page, 'Copy').click();
  await fill(page, { Id: 'copied' });
  expect(await create(page, 'copied')).toMatchObject({ ...settings, status: 'draft' });
});

test("someone else's edit is shown, is not overwritten, and can be kept beside one's own", async () => {
  const sale = await shop.create(flashSale());
  const page = await visit(`campaigns/${sale.id}/settings`);
  await fill(page, { 'Units for each buyer': '4' });
  await shop.edit(sale, { title: 'Theirs' });
  await button(page, 'Save').click();
  await shows(page, 'Nothing was saved.');
  await row(page, 'Title').getByText('Theirs').waitFor();
  expect(await shop.campaign(sale)).toMatchObject({ perBuyerLimit: 1 });

  await button(page, 'Put my changes on top of theirs').click();
  await button(page, 'Save').click();
  await shows(page, 'Saved.');
  const { startsAt, endsAt } = sale;
  await expect.poll(() => shop.campaign(sale)).toMatchObject({ title: 'Theirs', perBuyerLimit: 4, startsAt, endsAt });
});

test('a campaign that ends in an hour that the clocks show twice can still be edited', async () => {
  const sale = await shop.create(flashSale({ endsAt: '2040-11-04T06:00:00.000Z' }));
  const page = await visit(`campaigns/${sale.id}/settings`, { timezoneId: 'America/New_York' });
  await fill(page, { Title: 'Renamed' });
  await button(page, 'Save').click();
  await expect.poll(() => shop.campaign(sale)).toMatchObject({ title: 'Renamed', endsAt: sale.endsAt });
});

test('items come from a file into a new form, after its faults are named by line and column', async () => {
  const page = await visit('new/flash_sale');
  await fill(page, { Title: 'Filed', Id: 'filed' });
  await button(page, 'Import a file').click();
  await chooseFile(page, 'items.csv', 'SKU,Price,Stock\n007,1.50,3\n008,cheap,4\n');
  await expect
    .poll(() => row(page, 'cheap').getByRole('cell').allTextContents())
    .toEqual([expect.any(String), '3', 'B · Price', 'cheap']);
  expect(await button(page, 'Import').isDisabled()).toBe(true);
  await chooseFile(page, 'items.csv', 'SKU,Price,Stock,Purchase limit\n007,1.50,3,2\n008,2,4,\n009,3,5,few\n');
  await shows(page, 'these cells were not read');
  await row(page, 'few').waitFor();
  await row(page, '007').getByText('$1.50').waitFor();
  await button(page, 'Import').click();
  await button(field(page, 'Item 2'), 'Remove').click();
  expect((await create(page, 'filed')).items).toMatchObject([
    { sku: '007', price: 150, perBuyerLimit: 2 },
    { sku: '009', price: 300, stock: 5 },
  ]);
});

test("a campaign's items are imported only after the preview, and edited one by one", async () => {
  const sale = await shop.create(flashSale());
  const page = await visit(`campaigns/${sale.id}`);
  await button(page, 'Import items').click();
  await chooseFile(page, '商品.csv', 'SKU;价格;库存\n42;88;10\n43;77;1\n');
  await row(page.getByRole('dialog'), '88.00').getByText('Changed').waitFor();
  expect((await shop.campaign(sale)).items).toHaveLength(1);
  await button(page, 'Import').click();
  await shows(page, 'Imported.');
  await act(row(page, '77.00'), 'Edit', { Name: 'Size 43', 'Price (CNY)': '0.07' });
  await row(page, 'Size 43').getByText('¥0.07').waitFor();
  expect((await shop.campaign(sale)).items).toMatchObject([{ price: 8800 }, { title: 'Size 43', price: 7, stock: 1 }]);
});

test('a price that the discount would take whole is refused by its field', async () => {
  const sale = await shop.create(flashSale({ discount: { type: 'amount_off', amount: 2000 } }));
  const page = await visit(`campaigns/${sale.id}`);
  const dialog = await act(row(page, '79.00'), 'Edit', { 'Price (CNY)': '19.90' });
  expect(await faultOf(field(dialog, 'Price (CNY)'))).toBe('The discount would take all of this price.');
});
