import { expect, test } from 'vitest';
import { flashSale, groupBuy, inSeconds, redPacket } from '../support/campaigns.js';
import { button, shows } from './browser.js';
import { act, actAndClose, chooseFile, field, fill, link, row, useConsole } from './console-visits.js';

const { shop, visit } = useConsole();

const card = (page, name: string) => page.locator('.card', { has: page.getByRole('heading', { name, exact: true }) });

const nextWeek = { startsAt: inSeconds(7 * 86_400), endsAt: inSeconds(8 * 86_400) };

test('the live view, the Edit dialog and an import show the price that buyers pay', async () => {
  await shop.put('/v1/audiences/vip', { buyerIds: ['ann'] });
  const sale = await shop.create(flashSale({ currency: 'HKD', discount: { type: 'percent_off', percent: 50 } }));
  const page = await visit(`campaigns/${sale.id}`);
  await row(page, 'HK$49.50').waitFor();

  await button(page, 'Edit').click();
  await fill(page, { 'Price (HKD)': '80' });
  await page.getByRole('dialog').getByText('HK$40.00').waitFor();
  await button(page, 'Save').click();
  await shows(page, 'available, at HK$40.00.');

  await shop.edit(sale, { audience: { id: 'vip', restricts: ['discount'] } });
  await row(page, 'HK$40.00').getByText('Non-members: HK$80.00').waitFor();
  await button(page, 'Import items').click();
  await chooseFile(page, 'items.csv', 'SKU,Price,Stock\n43,30,1\n');
  await row(page.getByRole('dialog'), 'HK$15.00').waitFor();
  await button(page, 'Import').click();
  await shows(page, 'Imported. Items: 1 new, 0 changed');
});

test('End now closes a sale by the server’s clock, leaves its holds, and tells a second operator', async () => {
  const sale = await shop.create(flashSale({ title: 'Early' }));
  const held = await shop.win(sale, { buyerId: 'ann' });
  const [page, late] = [await visit(`campaigns/${sale.id}`), await visit(`campaigns/${sale.id}`)];
  await page.clock.setFixedTime(Date.now() + 600_000);
  await button(late, 'End now').click();
  await late.getByRole('dialog', { name: 'End “Early” now?' }).getByText('can still be paid').waitFor();

  await actAndClose(page, 'End now');
  await shows(page, '“Early” ended at');
  await expect.poll(() => shop.campaign(sale)).toMatchObject({ status: 'ended' });
  const { endsAt } = await shop.campaign(sale);
  await shop.pay(held);
  expect(await shop.read(`/v1/orders/${held.id}`)).toMatchObject({ state: 'paid' });

  await button(late, 'Pause').waitFor({ state: 'detached' });
  await late.locator('dialog [type=submit]').click();
  await shows(late, /Someone did this already.*“Early” ended at/);
  expect(await shop.campaign(sale)).toMatchObject({ endsAt });

  await button(page, 'Add stock').click();
  await shows(page, 'The campaign has ended, and stays closed.');
});

test('a pause that someone else has made meanwhile is not called one’s own', async () => {
  const sale = await shop.create(flashSale({ title: 'Twice' }));
  const page = await visit(`campaigns/${sale.id}`);
  await button(page, 'Pause').click();
  await shop.edit(sale, { paused: true });
  await page.getByText('Resume', { exact: true }).waitFor();
  await button(page.getByRole('dialog', { name: 'Pause “Twice”?' }), 'Pause').click();
  await shows(page, /Someone did this already.*until you resume/);
  await page.keyboard.press('Enter');
  await actAndClose(page, 'Resume');
  await shows(page, 'Resumed “Twice”. Buyers can claim now.');
});

test('a team can still fill after End now on a paused group buy, as the dialog says', async () => {
  const group = await shop.create(groupBuy());
  const { teamId } = await shop.sell(group);
  await shop.edit(group, { paused: true });
  const page = await visit(`campaigns/${group.id}`);
  await actAndClose(page, 'End now');
  await expect.poll(() => shop.campaign(group)).toMatchObject({ status: 'ended' });
  expect(await shop.win(group, { buyerId: 'friend', teamId })).toMatchObject({ teamId });
});

test('paid orders can be refunded after a void that left them', async () => {
  const sale = await shop.create(flashSale());
  await shop.sell(sale);
  const page = await visit(`campaigns/${sale.id}`);
  await actAndClose(page, 'Void');
  await button(page, 'Refund paid orders').click();
  await shows(page, 'Paid orders: 1, for CN¥99.00.');
  expect(await shop.refunds(sale)).toEqual([]);
  await page.locator('dialog [type=submit]').click();
  await expect.poll(() => shop.refunds(sale)).toMatchObject([{ amount: 9900 }]);
  await shows(page, 'A refund is now due for each paid order.');
  await button(page, 'Refund paid orders').waitFor({ state: 'detached' });
});

test('a packet shows the bounds of a share, and the state of what goes back', async () => {
  const packet = await shop.create(redPacket({ total: 1000, shares: 4, minShare: 120, maxShare: 480 }));
  const page = await visit(`campaigns/${packet.id}`);
  await shows(page, /Smallest share\s*CN¥1.20\s*Largest share\s*CN¥4.80/);
  await act(page, 'End now');
  await shows(page, 'CN¥10.00 to be returned');
});

test('statuses follow the start and the switch by themselves, and a sale paused before its start is not live', async ({
  onTestFinished,
}) => {
  const soon = await shop.create(flashSale({ title: 'Soon', ...nextWeek }));
  await shop.edit(await shop.create(flashSale({ title: 'Held back', ...nextWeek })), { paused: true });
  const [overview, list] = [await visit(''), await visit('campaigns')];
  await row(card(overview, 'Next'), 'Held back').getByText('Paused').waitFor();
  expect(await row(card(overview, 'Live now'), 'Held back').count()).toBe(0);
  await row(list, 'Soon').getByText('Scheduled').waitFor();

  await shop.edit(soon, { startsAt: inSeconds(-1) });
  const rows = [row(list, 'Soon'), row(card(overview, 'Live now'), 'Soon')];
  for (const one of rows) await one.getByText('Live').waitFor();
  await shop.patch('/v1/settings', { claimsEnabled: false });
  onTestFinished(() => shop.patch('/v1/settings', { claimsEnabled: true }));
  for (const one of rows) await one.getByText('Claims off').waitFor();
  await shows(list, 'All claims are switched off.');
});

test('the overview finds the first of many to start, and long lists are not read at each refresh', async () => {
  await shop.create(flashSale({ title: 'First to start', ...nextWeek, startsAt: inSeconds(86_400) }));
  for (let made = 0; made < 10; made++) await shop.create(flashSale(nextWeek));
  const page = await visit('health');
  const asked: string[] = [];
  page.on('request', (request) => asked.push(request.url()));
  const times = (part: RegExp) => asked.filter((url) => part.test(url)).length;
  await link(page, 'Overview').click();
  await row(card(page, 'Next'), 'First to start').waitFor();
  await expect.poll(() => times(/status=scheduled/)).toBeGreaterThanOrEqual(4);
  expect(times(/limit=1000/)).toBe(1);

  await link(page, 'New flash sale').click();
  const before = times(/settings/);
  await expect.poll(() => times(/settings/)).toBeGreaterThanOrEqual(before + 2);
  expect(times(/audiences/)).toBe(1);
});

test('a filter is in the address, so it outlasts a reload and Back', async () => {
  await shop.create(groupBuy({ title: 'Together' }));
  const page = await visit('campaigns');
  const kind = page.getByRole('combobox', { name: 'Kind' });
  await kind.selectOption('group_buy');
  await page.reload();
  await link(page, 'Together').click();
  await field(page, 'This campaign').waitFor();
  await page.goBack();
  await link(page, 'Together').waitFor();
  expect(await kind.inputValue()).toBe('group_buy');
  expect(await row(page, 'Flash sale').count()).toBe(0);
});
