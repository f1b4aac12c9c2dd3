import { expect, test } from 'vitest';
import { flashSale } from '../support/campaigns.js';
import { button, expectAccessible, shows } from './browser.js';
import { actAndClose, chooseFile, faultOf, field, fill, link, row, useConsole, writesOf } from './console-visits.js';

const { shop, visit } = useConsole();

test('a new campaign outlasts Enter, a trip and a reload, and its audience is only for what is ticked', async () => {
  const page = await visit('new/flash_sale');
  const writes = writesOf(page);
  await fill(page, { Title: 'Kept', Id: 'kept', SKU: '42', 'Price (USD)': '10', Stock: '5' });
  await page.keyboard.press('Enter');
  await fill(page, { Discount: { option: 'percent_off' }, 'Percent off': '10' });
  await link(page, 'Audiences').click();
  await shows(page, 'No audiences yet');
  await page.goBack();
  await page.reload();
  await shows(page, 'This form has what you typed earlier.');
  expect(writes).toEqual([]);

  await button(page, 'Import an audience').click();
  await fill(page, { 'Audience id': 'vip' });
  await chooseFile(page, 'ids.csv', 'buyer_id\nann\n');
  await button(page, 'Import').click();
  await shows(page, 'What the audience is for');
  await button(page, 'Save as a draft').click();
  await shows(page, 'Choose at least one.');
  await expectAccessible(page);
  await fill(page, { 'Only its members get the discount': true });
  await button(page, 'Save as a draft').click();
  await shows(page, 'Saved “Kept” as a draft.');
  expect(await shop.campaign({ id: 'kept' })).toMatchObject({
    items: [{ price: 1000, stock: 5 }],
    audience: { id: 'vip', restricts: ['discount'] },
  });
  await page.goto('#/new/flash_sale');
  expect(await field(page, 'Title').inputValue()).toBe('');
});

test('an edit that was left is kept, and meets what was changed meanwhile, in Chinese words', async () => {
  const sale = await shop.create(flashSale());
  const page = await visit(`campaigns/${sale.id}/settings`, { locale: 'zh-CN' });
  await fill(page, { 验证码: { option: 'image' } });
  await link(page, '总览').click();
  await shop.edit(sale, { protection: { captcha: 'pow' }, discount: { type: 'amount_off', amount: 100 } });
  await page.goBack();
  await expect
    .poll(() => row(page, '验证码').getByRole('cell').allTextContents())
    .toEqual(['验证码', '工作量证明（无感）', '图片']);
  await row(page, '优惠方式').getByText('直减').waitFor();
  await button(page, '保存').click();
  await shows(page, '本次未保存');
  expect(await shop.campaign(sale)).toMatchObject({ protection: { captcha: 'pow' } });
});

test('a dialog asks before its typing is lost, and neither Enter nor a double tap confirms a void', async () => {
  const sale = await shop.create(flashSale());
  const page = await visit('campaigns');
  await page.goto(`#/campaigns/${sale.id}`);
  const writes = writesOf(page);
  await button(page, 'Add stock').click();
  await fill(page, { 'Units to add': '7' });
  for (const leave of [() => page.keyboard.press('Escape'), () => page.evaluate('history.back()')]) {
    await Promise.all([page.waitForEvent('dialog').then((question) => question.dismiss()), leave()]);
    await expect.poll(() => page.evaluate('location.hash')).toContain(sale.id);
    expect(await field(page, 'Units to add').inputValue()).toBe('7');
  }
  await button(page, 'Cancel').click();

  await button(page, 'Void').click();
  await page.getByRole('checkbox').press('Enter');
  await button(page, 'Void for good').dispatchEvent('click', { detail: 2 });
  await button(page, 'Cancel').click();
  await actAndClose(page, 'Pause');
  expect(writes).toEqual([`${shop.server.url}/v1/campaigns/${sale.id}`]);
});

test('ids and channels are split at commas of either width', async () => {
  await shop.put('/v1/audiences/gold', { buyerIds: ['u1'] });
  const page = await visit('audiences');
  await actAndClose(row(page, 'gold'), 'Add or remove', { 'Buyer ids, one to a line': 'u1, u2，u3' });
  await shows(page, 'Buyers in gold: 1 before, 3 now.');
  await link(page, 'Settings').click();
  await fill(page, { 'Blocked payment channels, one to a line': 'paypal, stripe' });
  await button(page, 'Save').click();
  await shows(page, 'Saved.');
  expect(await shop.read('/v1/settings')).toMatchObject({ blockedChannels: ['paypal', 'stripe'] });
});

test('a burst with no rate is refused by its field, and the settings outlast a reload', async () => {
  await shop.patch('/v1/settings', { buyerRate: null });
  const page = await visit('settings');
  await button(page, 'Save').click();
  await shows(page, 'nothing to save');
  await fill(page, { 'Burst for each buyer': '9' });
  await page.reload();
  await button(page, 'Save').click();
  expect(await faultOf(field(page, 'Requests a second for each buyer'))).toContain('Fill in both');
  await fill(page, { 'Requests a second for each buyer': '3' });
  await button(page, 'Save').click();
  await shows(page, 'Saved.');
  expect(await shop.read('/v1/settings')).toMatchObject({ buyerRate: { perSecond: 3, burst: 9 } });
});
