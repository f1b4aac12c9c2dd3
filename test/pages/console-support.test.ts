import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { flashSale, groupBuy, redPacket } from '../support/campaigns.js';
import { button, expectAccessible, shows } from './browser.js';
import { actAndClose, fill, link, row, useConsole } from './console-visits.js';

const { shop, visit } = useConsole();

async function search(page, words: string) {
  await link(page, 'Orders').first().click();
  await link(page, 'Export CSV').waitFor();
  await fill(page, { 'Order id, buyer id or payment reference': words });
  await page.keyboard.press('Enter');
  await page.waitForURL(/#\/search\//);
}

test('"I paid and have no order" is answered from the reference of the payment', async () => {
  const order = await shop.win(await shop.create(flashSale()), { buyerId: 'late' });
  await shop.cancel(order);
  await shop.pay(order, { reference: 'wx/4200 #1' });
  const page = await visit('', { role: 'editor' });
  await search(page, 'wx/4200 #2');
  await shows(page, 'the shop has not reported that payment');
  for (const words of [order.id, 'late', ' wx/4200 #1 ']) {
    await search(page, words);
    await row(page, 'Cancelled').waitFor();
  }
  await link(page, order.id).first().click();
  await actAndClose(page, 'Mark as returned', { 'The payment provider’s reference': 'back-1' });
  await expect
    .poll(() => page.locator('.history strong').allTextContents())
    .toEqual([
      'Won, and the stock was held',
      'Cancelled, and the stock was released',
      '¥99.00 came, but could not buy this order',
      'A refund of ¥99.00 fell due',
      'The shop returned ¥99.00',
    ]);
  await expectAccessible(page);
});

test('a payment is recorded and refunded from the page of its order', async () => {
  const sale = await shop.create(flashSale());
  const page = await visit(`orders/${(await shop.win(sale, { buyerId: 'ann' })).id}`);
  await actAndClose(page, 'Record a payment', { 'The payment provider’s reference': 'by-hand' });
  await actAndClose(page, 'Refund', { 'Put the units back on sale': true });
  expect(await shop.refunds(sale)).toMatchObject([{ reason: 'requested', paymentReference: 'by-hand' }]);
  expect(await shop.stock(sale)).toEqual({ available: 10, held: 0, sold: 0 });
});

test('a team of three is listed with its members, and a packet with its shares and best luck', async () => {
  const group = await shop.create(groupBuy());
  const { teamId } = await shop.sell(group, { buyerId: 'leader' });
  for (const buyerId of ['second', 'third']) await shop.sell(group, { buyerId, teamId });
  const packet = await shop.create(redPacket({ shares: 2 }));
  const shares = await shop.winInBulk(packet, [{ buyerId: 'lucky-1' }, { buyerId: 'lucky-2' }]);
  const { bestLuckOrderId } = await shop.campaign(packet);

  const page = await visit(`campaigns/${group.id}/teams`);
  await link(row(page, '3 of 3 paid'), teamId).click();
  await row(page, 'third').getByText('Paid').waitFor();
  await page.goto(`#/campaigns/${packet.id}/orders`);
  await row(page, 'Best luck')
    .getByText(shares.find(({ id }) => id === bestLuckOrderId).buyerId)
    .waitFor();
});

test('orders come newest first, a page at a time, and are exported', async () => {
  const sale = await shop.create(flashSale({ stock: 60 }));
  for (const half of [0, 30])
    await shop.winInBulk(
      sale,
      Array.from({ length: 30 }, (_, place) => ({ buyerId: `买家${half + place}` })),
    );
  const page = await visit(`campaigns/${sale.id}/orders`, { role: 'viewer' });
  await expect.poll(() => row(page, '买家').count()).toBe(50);
  expect(await row(page, '买家').first().textContent()).toContain('买家59');
  await button(page, 'Show more').click();
  await expect.poll(() => row(page, '买家').count()).toBe(60);
  const [download] = await Promise.all([page.waitForEvent('download'), link(page, 'Export CSV').click()]);
  expect((await text(await download.createReadStream())).match(/买家\d+/g)).toHaveLength(60);
});

test('markup in a title and a buyer id is shown as text', async () => {
  const markup = '<img src=x onerror=alert(1)> 100%/#';
  const sale = await shop.create(flashSale({ title: markup }));
  await shop.win(sale, { buyerId: markup });
  const page = await visit(`campaigns/${sale.id}/orders`);
  await page.getByRole('heading', { name: markup }).waitFor();
  await link(page, markup).click();
  await page.waitForURL(/#\/search\//);
  await row(page, markup).getByText('Awaiting payment').waitFor();
  expect(await page.locator('img').count()).toBe(0);
});
