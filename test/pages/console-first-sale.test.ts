import { expect, test } from 'vitest';
import { buyerToken } from '../support/buyer-token.js';
import { inSeconds } from '../support/campaigns.js';
import { password } from '../support/operators.js';
import { runOnrush } from '../support/servers/onrush.js';
import { button, expectAccessible, phone, shows } from './browser.js';
import { actAndClose, desk, faultOf, field, fill, link, row, useConsole } from './console-visits.js';

const { shop, servers, database, newPage } = useConsole();

test('the first owner makes an account and a sale, and watches a buyer on a phone win and pay', async () => {
  const { url } = servers[0];
  const invitation = (
    await runOnrush(['operators', 'link', '--url', url], { databaseUrl: database.url })
  ).stdout.trim();
  const page = await newPage({ ...desk, locale: 'zh-CN' });
  expect((await page.goto(invitation)).headers()['content-security-policy']).toContain("default-src 'none'");
  await field(page, '用户名').fill('店长');
  await button(page, 'English').click();
  await fill(page, { 'New password': password, 'Repeat the password': 'another' });
  await page.keyboard.press('Enter');
  expect(await faultOf(field(page, 'Repeat the password'))).toBe('The two passwords differ.');
  await expectAccessible(page);
  await fill(page, { 'Repeat the password': password });
  await page.keyboard.press('Enter');
  await shows(page, 'Nothing is running');
  expect(await page.evaluate('document.cookie + location.hash')).toBe('');

  await link(page, 'New flash sale').click();
  await fill(page, {
    Title: 'Runner 2',
    Id: 'runner',
    Currency: { option: 'CNY' },
    'Time zone': { option: 'UTC' },
    Starts: inSeconds(-120).slice(0, 16),
    Ends: inSeconds(7200).slice(0, 16),
    SKU: '42',
    'Price (CNY)': '99.9',
    Stock: '2',
  });
  await button(page, 'Save as a draft').click();
  await page.getByRole('heading', { name: 'Runner 2' }).waitFor();
  await actAndClose(page, 'Publish');

  const buyer = await newPage(phone);
  await buyer.goto(`${url}/buy/runner#token=${buyerToken('ann')}`);
  await button(buyer, 'Buy now').tap();
  await shows(buyer, 'Time left to pay');
  const stock = () => row(page, 'CN¥99.90').locator('.number').allTextContents();
  await expect.poll(stock).toEqual(['CN¥99.90', '1', '1', '0']);

  await shop.pay((await shop.list('/v1/orders'))[0]);
  await shop.win({ id: 'runner' }, { buyerId: 'bo' });
  await shop.claim({ id: 'runner' }, { buyerId: 'cy' });
  await shows(buyer, 'Paid');
  await expect.poll(stock).toEqual(['CN¥99.90', '0', '1', '1']);
  const figures = () => page.locator('.figure').allTextContents();
  await expect.poll(figures).toEqual(expect.arrayContaining(['Paid rate50%1 of 2', 'RevenueCN¥99.90']));
  await expect.poll(() => field(page, 'Claims in all').locator('li').allTextContents()).toEqual(['Won2', 'Sold out1']);

  await actAndClose(page, 'Add stock', { 'Units to add': '3' });
  await expect.poll(stock).toEqual(['CN¥99.90', '3', '1', '1']);
  await actAndClose(page, 'Pause');
  expect((await shop.claim({ id: 'runner' }, { buyerId: 'cy' })).outcome).toBe('paused');
  await actAndClose(page, 'Resume');
  await actAndClose(page, 'Void', { 'Also refund every paid order': true });
  await expect.poll(() => shop.refunds({ id: 'runner' })).toMatchObject([{ payeeId: 'ann', amount: 9990 }]);

  await page.reload();
  await shows(page, 'Voided');
  expect(await button(page, 'Whole campaign').getAttribute('aria-pressed')).toBe('true');
  await page.getByRole('img', { name: 'Claims a second over time' }).getByText('Sold out').waitFor();

  await page.goto(invitation);
  await shows(page, 'This link has been used');
});

test('the root leads to the console, whose log-in names a wrong password', async () => {
  const page = await newPage(desk);
  await page.goto(servers[0].url);
  await fill(page, { Name: 'nobody', Password: password });
  await page.keyboard.press('Enter');
  await page.getByRole('alert').getByText('The name or the password is wrong.').waitFor();
  expect(page.url()).toBe(`${servers[0].url}/console/`);
});
