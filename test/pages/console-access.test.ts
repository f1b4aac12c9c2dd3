import { expect, test } from 'vitest';
import { flashSale } from '../support/campaigns.js';
import { bodyOf, Client, outcomeOf } from '../support/client.js';
import { Browser, newKey, newOperator, password } from '../support/operators.js';
import { runOnrush } from '../support/servers/onrush.js';
import { button, expectAccessible, shows } from './browser.js';
import { act, actAndClose, field, fill, link, row, useConsole } from './console-visits.js';

const { shop, database, visit, newPage } = useConsole();

const dialogNamed = (page, name: string) => page.getByRole('dialog', { name }).waitFor();

test('a New key whose answer is lost makes one key, and the log names it after it is revoked', async () => {
  const page = await visit('keys');
  await page.route('**/v1/keys', async (route) => {
    await route.fetch();
    await route.abort();
  });
  const made = await act(page, 'New key', { Name: 'warehouse', 'read: read campaigns': true });
  await shows(page, 'The server did not answer');
  await page.unrouteAll();
  await button(made, 'Create').click();
  const key = new Client(shop.server, await made.locator('input[readonly]').inputValue());
  expect(await outcomeOf(key.get('/v1/orders'))).toBe(200);
  expect((await shop.list('/v1/keys')).filter(({ name }) => name === 'warehouse')).toHaveLength(1);
  await page.keyboard.press('Escape');
  await actAndClose(row(page, 'warehouse'), 'Revoke');
  await expect.poll(() => outcomeOf(key.get('/v1/orders'))).toBe('unauthorized');

  await shop.create(flashSale({ title: 'Tea week' }));
  await link(page, 'Activity log').click();
  await link(row(page, 'Created a campaign'), 'Tea week').waitFor();
  await link(row(page, 'Revoked a key'), 'only this').click();
  await expect
    .poll(() => page.locator('tbody tr').allTextContents())
    .toEqual([expect.stringMatching(/^Revoked a keywarehouse/), expect.stringMatching(/^Created a keywarehouse/)]);
  await page.getByRole('combobox', { name: 'What' }).selectOption('revokeKey');
  await page.getByRole('combobox', { name: 'Who' }).selectOption(page.operator.id);
  await page.reload();
  await expect.poll(() => page.locator('tbody tr').count()).toBe(1);
  await expectAccessible(page);
  await field(page, 'Day').fill('2020-01-01');
  await shows(page, 'No entry matches');
});

test('an operator is invited; the dialogs name them, and say when someone else was first', async () => {
  const page = await visit('operators');
  const invited = await act(page, 'Invite', { Name: 'mei', Role: { option: 'editor' } });
  const newcomer = await newPage();
  await newcomer.goto(await invited.locator('input[readonly]').inputValue());
  expect(await field(newcomer, 'Name').inputValue()).toBe('mei');
  await button(page, 'Close').click();

  await button(row(page, 'mei'), 'Change role').click();
  await dialogNamed(page, 'Change the role of mei');
  await page.keyboard.press('Escape');
  await button(row(page, 'mei'), 'Remove').click();
  await dialogNamed(page, 'Remove mei?');
  const { id } = (await shop.list('/v1/operators')).find(({ name }) => name === 'mei');
  await bodyOf(shop.delete(`/v1/operators/${id}`), 204);
  await button(page.getByRole('dialog'), 'Remove').click();
  await shows(page, 'Someone did this already');
});

test('an editor who is demoted under an open dialog is told that the refund was refused', async () => {
  const order = await shop.sell(await shop.create(flashSale()));
  const page = await visit(`orders/${order.id}`, { role: 'editor' });
  await button(page, 'Refund').click();
  await bodyOf(shop.patch(`/v1/operators/${page.operator.id}`, { role: 'viewer' }));
  await page.getByRole('dialog').locator('[type=submit]').click();
  await page.locator('button', { hasText: 'Record another payment' }).waitFor({ state: 'detached' });
  await page.getByRole('dialog').getByText('Your role does not allow this').waitFor();
  expect(await shop.order(order)).toMatchObject({ state: 'paid' });
});

test('an export after the session has ended says so, and asks for the password', async () => {
  const page = await visit('payments');
  await page.locator('.empty:not(.loading), table').waitFor();
  // Or else a refresh might notice the end of the session first.
  await page.route('**/v1/payments?*', () => {});
  await page.operator.browser.delete('/v1/session');
  await link(page, 'Export CSV').dispatchEvent('click');
  await dialogNamed(page, 'Your session has ended');
  expect(await page.locator('.toast').textContent()).toContain('Nothing was exported');
});

test("a viewer who logs in over an owner's ended session sees nothing that was read for the owner", async () => {
  const [viewer] = [await newOperator(shop, 'viewer'), await newKey(shop, 'metrics', 'orders')];
  const page = await visit('keys');
  await row(page, 'metrics,orders').waitFor();
  await link(page, 'Activity log').click();
  await row(page, 'Created a key').first().waitFor();
  await page.operator.browser.delete('/v1/session');
  await fill(page.getByRole('dialog'), { Name: viewer.name, Password: password });
  await button(page, 'Log in').click();
  await link(page, viewer.name).waitFor();
  await shows(page, 'Your role does not allow this');
  expect(await page.locator('table').count()).toBe(0);
  await page.goBack();
  await page.getByRole('heading', { name: 'API keys' }).waitFor();
  await shows(page, 'Your role does not allow this');
  expect(await page.locator('table').count()).toBe(0);
});

test("the log-in page's advice resets a lost password, which ends the lock-out", async () => {
  const { name } = await newOperator(shop, 'owner');
  const stranger = new Browser(shop.server);
  for (let guess = 0; guess < 5; guess++) await stranger.logIn(name, 'wrong');
  expect(await outcomeOf(stranger.logIn(name))).toBe('rate_limited');

  const page = await newPage();
  await page.goto(`${shop.server.url}/console/`);
  const [, ...command] = (await page.locator('code').first().textContent()).replace('NAME', name).split(' ');
  const { stdout } = await runOnrush([...command, '--url', shop.server.url], { databaseUrl: database.url });
  await bodyOf(new Browser(shop.server).accept(stdout, { password: 'quite another password' }), 201);
  await fill(page, { Name: name, Password: 'quite another password' });
  await button(page, 'Log in').click();
  await link(page, name).waitFor();
});
