import { expect, test } from 'vitest';
import { kinds } from '../../src/kinds/kinds.js';
import { moneyChecks } from '../../src/ledger/audit/money-checks.js';
import { stockChecks } from '../../src/ledger/audit/stock-checks.js';
import { modulesOf } from '../../src/rules/kind.js';
import { findings } from '../../web/console/words/findings.js';
import { accept, answerWith, useReceivers } from '../notifications/receivers.js';
import { flashSale, groupBuy } from '../support/campaigns.js';
import { Client, outcomeOf } from '../support/client.js';
import { password } from '../support/operators.js';
import { withRoom } from '../support/protection.js';
import { button, expectAccessible, shows } from './browser.js';
import { act, actAndClose, chooseFile, field, fill, link, row, useConsole } from './console-visits.js';

const { shop, database, visit, newPage } = useConsole();
const startReceiver = useReceivers();

test('an audience is previewed, imported, changed and deleted', async () => {
  const page = await visit('audiences', { role: 'editor' });
  await button(page, 'Import an audience').click();
  await fill(page, { 'Audience id': 'vip' });
  await chooseFile(page, 'ids.csv', '007\n1.23E+17\n');
  await row(page, '1.23E+17').getByRole('cell', { name: '2', exact: true }).waitFor();
  await chooseFile(page, 'ids.csv', '用户ID\n007\n008\n');
  await shows(page, '007');
  expect(await outcomeOf(shop.get('/v1/audiences/vip'))).toBe('not_found');
  await button(page, 'Import').click();
  await actAndClose(row(page, 'vip'), 'Add or remove', { 'Buyer ids, one to a line': '007\n 009 \n' });
  expect(await shop.read('/v1/audiences/vip')).toMatchObject({ size: 3 });
  const sale = await shop.create(flashSale({ audience: { id: 'vip' } }));
  const dialog = await act(row(page, 'vip'), 'Delete');
  await shows(page, `use this audience: ${sale.id}`);
  await shop.edit(sale, { audience: null });
  await dialog.locator('[type=submit]').click();
  await shows(page, 'No audiences yet');
});

test("a subscription's failed delivery shows on the overview with the receiver's answer, and is replayed", async () => {
  const receiver = await startReceiver(answerWith(500, '<b>out of order</b>'));
  const page = await visit('notifications');
  const dialog = await act(page, 'New subscription', { URL: receiver.url, 'order.held': true });
  expect(await dialog.locator('input[readonly]').inputValue()).toMatch(/^whsec_/);
  await button(page, 'Close').click();
  const order = await shop.win(await shop.create(flashSale()), { buyerId: 'ann' });
  await expect.poll(() => shop.list('/v1/deliveries')).toHaveLength(1);

  await link(page, 'Overview').click();
  await link(page, 'Failed deliveries 1').click();
  await row(page, 'order.held').locator('summary').click();
  await shows(page, '<b>out of order</b>');
  receiver.answer = accept;
  await act(row(page, receiver.url), 'Replay');
  await shows(page, 'Sent again');
  await receiver.untilTaken([order]);
});

test('settings are saved, and the switch stops all claims', async () => {
  const page = await visit('settings', { role: 'editor' });
  await fill(page, { 'Blocked payment channels, one to a line': 'a\nb', 'Queued claims stored a second': '500' });
  await button(page, 'Save').click();
  await shows(page, 'Saved.');
  await actAndClose(page, 'Stop all claims');
  expect(await shop.read('/v1/settings')).toMatchObject({
    claimsEnabled: false,
    blockedChannels: ['a', 'b'],
    intakePerSecond: 500,
  });
  await actAndClose(page, 'Allow claims again');
});

test('a key is made and revoked, an operator is invited, and the log says who did it', async () => {
  const page = await visit('keys');
  const made = await act(page, 'New key', { Name: 'warehouse', 'read: read campaigns': true });
  const key = new Client(shop.server, await made.locator('input[readonly]').inputValue());
  expect(await outcomeOf(key.get('/v1/orders'))).toBe(200);
  await page.keyboard.press('Escape');
  await actAndClose(row(page, 'warehouse'), 'Revoke');
  await expect.poll(() => outcomeOf(key.get('/v1/orders'))).toBe('unauthorized');

  await link(page, 'Operators').click();
  const invited = await act(page, 'Invite', { Name: 'mei', Role: { option: 'editor' } });
  const newcomer = await newPage();
  await newcomer.goto(await invited.locator('input[readonly]').inputValue());
  expect(await field(newcomer, 'Name').inputValue()).toBe('mei');

  await page.goto('#/activity');
  await row(page, 'Revoked a key').getByText(page.operator.name).waitFor();
});

test('a viewer can audit, and is offered nothing that changes anything', async () => {
  const sale = await shop.create(flashSale());
  const page = await visit(`campaigns/${sale.id}`, { role: 'viewer' });
  await shows(page, 'Claims a second, by outcome');
  expect(await page.getByRole('button', { name: /Pause|Void|Add|Edit|Import/ }).count()).toBe(0);
  expect(await link(page, 'API keys').count()).toBe(0);
  await link(page.getByRole('main'), 'Audit').click();
  await button(page, 'Run the audit').click();
  await shows(page, 'Everything adds up.');
});

test('each finding of the audit is told in Chinese, above the figures', async ({ onTestFinished }) => {
  const checks = [...stockChecks, ...moneyChecks, ...modulesOf(kinds).flatMap(({ checks = [] }) => checks)].map(
    ({ name }) => name,
  );
  expect(Object.keys(findings).sort()).toEqual([...new Set(checks)].sort());

  const sale = await shop.create(flashSale());
  const setHeld = (held) => database.query(`UPDATE onrush_items SET held = ${held} WHERE campaign_id = '${sale.id}'`);
  await setHeld(3);
  onTestFinished(() => setHeld(0));
  const page = await visit(`campaigns/${sale.id}/audit`, { locale: 'zh-CN' });
  await button(page, '开始对账').click();
  await row(page, '库存或金额的计数与订单不符').getByText('the counters say 3 held').waitFor();
});

test('a session that ends, and a server that does not answer, lose nothing that was typed', async () => {
  const page = await visit('new/red_packet');
  await fill(page, { Title: 'Kept', Id: 'kept', 'Total (USD)': '1', Shares: '2' });
  await page.operator.browser.delete('/v1/session');
  await button(page, 'Create').click();
  await fill(page.getByRole('dialog'), { Password: password });
  await button(page, 'Log in').click();

  // The server gets the call, and its answer is lost.
  await page.route('**/v1/campaigns', async (route) => {
    await route.fetch();
    await route.abort();
  });
  await button(page, 'Create').click();
  await shows(page, 'The server did not answer');
  await page.unrouteAll();
  await button(page, 'Create').click();
  await page.getByRole('heading', { name: 'Kept' }).waitFor();
});

test('every screen is accessible, and has its name in Chinese', async () => {
  const group = await shop.create(groupBuy());
  const { teamId } = await shop.sell(group);
  await shop.edit(group, withRoom(5));
  const page = await visit('', { locale: 'zh-CN' });
  const screens = {
    '': '总览',
    campaigns: '活动',
    [`campaigns/${group.id}`]: 'Runner 2',
    'new/group_buy': '新建拼团',
    orders: '订单',
    [`teams/${teamId}`]: '拼团详情',
    payments: '付款',
    refunds: '退款',
    notifications: '通知',
    health: '运行状况',
    settings: '设置',
    operators: '成员',
    account: '我的账号',
  };
  for (const [path, name] of Object.entries(screens)) {
    await page.goto(`#/${path}`);
    await page.getByRole('heading', { name, exact: true, level: 1 }).waitFor();
    await expect.poll(() => page.locator('.loading').count()).toBe(0);
    await expectAccessible(page);
  }
});
