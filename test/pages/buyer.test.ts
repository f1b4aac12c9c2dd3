import { describe, expect, test, vi } from 'vitest';
import { captchaText } from '../protection/captcha-text.js';
import { buyerToken, epochSeconds, signToken } from '../support/buyer-token.js';
import { flashSale, groupBuy, inSeconds, redPacket, scheduled } from '../support/campaigns.js';
import { withRoom } from '../support/protection.js';
import { button, expectAccessible, shows } from './browser.js';
import { checkoutUrl, noteCalls, queryOfLink, tap, useBuyerPage } from './buyer-visits.js';

vi.setConfig({ testTimeout: 240_000 });

const { shop, servers, database, faults, newPhone, linkTo, linkFor, visit, ordersOf } = useBuyerPage();

const sizes = [
  { sku: '41', title: 'Size 41', price: 9900, stock: 0 },
  { sku: '42', title: 'Size 42', price: 9900, listPrice: 19_900, stock: 5 },
  { sku: '43', title: 'Size 43', price: 10_900, stock: 5 },
];

test('the page with all that it loads is under 100 KB gzipped', async () => {
  const address = `${servers[0].url}/buy/any`;
  const html = await (await fetch(address)).text();
  const assets = [...html.matchAll(/"(\.\.\/assets\/[^"]+)"/g)].map(([, path]) => new URL(path, address));
  const answers = await Promise.all([address, ...assets].map((url) => fetch(url)));
  expect(answers.map(({ headers }) => headers.get('content-encoding'))).toEqual(['gzip', 'gzip', 'gzip']);
  const bytes = answers.reduce((sum, { headers }) => sum + Number(headers.get('content-length') ?? Number.NaN), 0);
  expect(bytes).toBeLessThan(100_000);
});

describe('a flash sale', () => {
  test('a buyer picks a size and a quantity, wins, is sent to the checkout, and sees the payment', async () => {
    const sale = await shop.create(flashSale({ items: sizes, perBuyerLimit: 2, checkoutUrl, description: 'Light' }));
    const page = await visit(sale, 'ann');
    await tap(page, 'Buy now');
    await shows(page, 'Please choose one');
    expect(page.url()).toBe(`${servers[0].url}/buy/${sale.id}`);
    expect(await page.getByLabel('Size 41').isDisabled()).toBe(true);
    await page.getByLabel('Size 43').tap();
    await tap(page, 'One more');
    expect(await button(page, 'One more').isDisabled()).toBe(true);
    await shop.win(sale, { buyerId: 'bo', sku: '43' });
    await shows(page, '4 left');
    await shows(page, /Total for 2\s*CN¥218.00/);
    await expectAccessible(page);

    await tap(page, 'Buy now');
    await shows(page, /Time left to pay (15:00|14:\d\d)/);
    const [, order] = await ordersOf(sale);
    expect(order).toMatchObject({ buyerId: 'ann', sku: '43', quantity: 2, amount: 21_800 });
    const query = { from: 'sale', campaignId: sale.id, orderId: order.id, lang: 'en' };
    expect(await queryOfLink(page, 'Pay CN¥218.00')).toEqual(query);
    await page.locator('.order h2:focus').waitFor();
    await expectAccessible(page);
    await shop.pay(order);
    await shows(page, 'Paid. It is yours!');
    expect(await button(page, 'You have reached the limit').isDisabled()).toBe(true);
  });

  test("the countdown keeps the server's time on a device that is a day ahead, and opens the sale", async () => {
    const sale = await shop.create(flashSale(scheduled()));
    const page = await newPhone();
    await page.addInitScript(() => {
      const { now } = Date;
      const ahead = () => now() + 86_400_000;
      globalThis.Date = new Proxy(Date, {
        construct: (Real, given) => new Real(...(given.length > 0 ? given : [ahead()])),
        get: (Real, name) => (name === 'now' ? ahead : Real[name]),
      });
    });
    await page.goto(linkFor(sale, 'ann', { lang: 'zh-CN' }));
    await shows(page, /距开抢(01:00:00|00:5\d:\d\d)/);
    expect(await button(page, '即将开始').isDisabled()).toBe(true);
    await shop.edit(sale, { startsAt: inSeconds(2) });
    await tap(page, '立即抢购');
    await shows(page, '抢到了');
    await page.locator('.order h2:focus').waitFor();
    await tap(page, 'English');
    await shows(page, 'It is reserved for you!');
  });

  test('a buyer gets past a captcha, keeps a place in the waiting room across a reload, and is let in', async () => {
    const sale = await shop.create(flashSale({ ...scheduled(), ...withRoom(100, { captcha: 'image' }) }));
    const page = await visit(sale, 'ann');
    const answer = async (text) => {
      await page.getByLabel('Type the characters').fill(text);
      await page.keyboard.press('Enter');
    };
    await tap(page, 'Enter the waiting room');
    await shows(page, 'Type the characters');
    const second = page.waitForResponse('**/challenges');
    await answer('00000');
    await shows(page, 'That was not it');
    await expectAccessible(page);
    expect(await page.getByAltText('Five distorted').evaluate((image) => image.naturalWidth)).toBe(240);
    await answer(await captchaText(database, await (await second).json()));
    await shows(page, '1 waiting');
    await expectAccessible(page);
    await page.reload();
    await shows(page, 'You are in the waiting room');
    await shop.edit(sale, { startsAt: inSeconds(0) });
    await shows(page, 'It is reserved for you!');
    expect(await ordersOf(sale)).toHaveLength(1);
  });

  test('proof of work asks nothing of the buyer, who is told if the browser cannot do it', async () => {
    const sale = await shop.create(flashSale({ protection: { captcha: 'pow' } }));
    const page = await newPhone();
    // As on a page that is served over plain HTTP.
    await page.addInitScript(() => localStorage.isSecure || delete Crypto.prototype.subtle);
    await page.goto(linkFor(sale, 'ann'));
    await tap(page, 'Buy now');
    await shows(page, 'Open this page over HTTPS');
    await expect.poll(() => faults.splice(0)).toEqual([expect.stringContaining('needs Web Crypto')]);
    await tap(page, 'OK');

    await page.evaluate(() => localStorage.setItem('isSecure', 'yes'));
    await page.reload();
    const seen = shows(page, 'Checking your browser');
    await page.route('**/passes', async (route) => {
      if (route.request().postDataJSON().answer) await seen;
      await route.continue();
    });
    await tap(page, 'Buy now');
    await seen;
    await page.locator('.order h2:focus').waitFor();
    expect(await ordersOf(sale)).toMatchObject([{ buyerId: 'ann', state: 'held' }]);
  });

  test('in a waiting room, a size that is all held can still be chosen, and is won when a hold is given up', async () => {
    const items = ['41', '42'].map((sku) => ({ sku, title: `Size ${sku}`, price: 9900, stock: sku === '42' ? 1 : 0 }));
    const sale = await shop.create(flashSale({ items, ...withRoom(100) }));
    const held = await shop.win(sale, { buyerId: 'bo', sku: '42' });
    const page = await visit(sale, 'ann');
    expect(await page.getByLabel('Size 41').isDisabled()).toBe(true);
    expect(await page.getByLabel('Size 42').isDisabled()).toBe(false);
    await page.getByLabel('Size 42').tap();
    await tap(page, 'Buy now');
    await shows(page, 'Everything is reserved');
    await shop.cancel(held);
    await shows(page, 'It is reserved for you!');
  });

  test('a refusal is a sentence, a new price needs a yes, and an order can be cancelled', async () => {
    const discount = { type: 'percent_off', percent: 50 };
    await shop.put('/v1/audiences/club', { buyerIds: ['ann'] });
    const audience = { id: 'club', restricts: ['discount'] };
    const sale = await shop.create(flashSale({ discount, audience }));
    const page = await newPhone();
    const quoted = page.waitForResponse('**/quote');
    await page.goto(linkFor(sale, 'ann'));
    await quoted;
    await page.locator('.price', { hasText: 'CN¥49.50' }).waitFor();
    await shop.put('/v1/audiences/club', { buyerIds: [] });
    await tap(page, 'Buy now');
    await shows(page, 'Your order now comes to CN¥99.00');
    expect(await ordersOf(sale)).toEqual([]);
    await tap(page, 'Buy for CN¥99.00');
    await page.locator('.order h2:focus').waitFor();
    await tap(page, 'Cancel order');
    await tap(page, 'Yes, cancel');
    await shows(page, 'Order cancelled');
    await page.reload();
    await page.locator('.price', { hasText: 'CN¥99.00' }).waitFor();
    await shop.void(sale, false);
    await button(page, 'Called off').waitFor();
  });

  test('markup in titles and ids is shown as text', async () => {
    const [title, description, sku, buyerId] = ['t', 'd', 's', 'b'].map((mark) => `<img src=${mark} onerror=alert(1)>`);
    const items = [sku, 'x'.repeat(100)].map((sku) => ({ sku, price: 100, stock: 1 }));
    const page = await visit(await shop.create(flashSale({ title, description, items })), buyerId);
    await page.getByLabel(sku).tap();
    await tap(page, 'Buy now');
    for (const text of [title, description, `${sku} × 1`, buyerId]) await shows(page, text);
    expect([await page.locator('img').count(), await page.title()]).toEqual([0, title]);
    await expectAccessible(page);
  });
});

describe('one tap makes one order', () => {
  const unlimited = () => shop.create(flashSale({ perBuyerLimit: null, checkoutUrl }));

  test('if it is a double tap', async () => {
    const sale = await unlimited();
    const page = await visit(sale, 'ann');
    const calls = noteCalls(page);
    await button(page, 'Buy now').evaluate((element) => [element.click(), element.click()]);
    await page.locator('.order h2:focus').waitFor();
    expect(calls.filter((path) => path.endsWith('/claims'))).toHaveLength(1);
    await tap(page, 'Buy more');
    await tap(page, 'Yes, order');
    await page.locator('.order').nth(1).waitFor();
    expect(await ordersOf(sale)).toHaveLength(2);
  });

  test('if the thumb taps on, whatever comes up under it', async () => {
    const sale = await unlimited();
    const page = await visit(sale, 'ann');
    await tap(page, 'Buy now');
    await page.locator('.order h2:focus').waitFor();
    const calls = noteCalls(page);
    // Two taps of one run: the first brings up the question, and the second lands on its yes.
    await button(page, 'Buy more').evaluate(async (more) => {
      const [first, second] = [1, 2].map(() => [
        new PointerEvent('pointerdown'),
        new MouseEvent('click', { detail: 1 }),
      ]);
      for (const event of first) more.dispatchEvent(event);
      await new Promise((drawn) => requestAnimationFrame(drawn));
      for (const event of second) document.querySelector('dialog .buttons > :last-child').dispatchEvent(event);
    });
    await shows(page, 'Make another order?');
    await page.keyboard.press('Enter');
    await tap(page, 'No');
    await page.getByRole('dialog').waitFor({ state: 'detached' });
    expect(calls).toEqual([]);
    expect(await ordersOf(sale)).toHaveLength(1);
  });

  test.for(['arrives', 'is lost'])('if the page is reloaded while the claim %s unanswered', async (fate) => {
    const sale = await unlimited();
    const page = await visit(sale, 'ann');
    const sent = new Promise((resolve) =>
      page.route('**/claims', (route) => resolve(fate === 'arrives' && route.fetch()), { times: 1 }),
    );
    await tap(page, 'Buy now');
    await sent;
    await page.reload();
    await page.locator('.order h2:focus').waitFor();
    expect(await ordersOf(sale)).toHaveLength(1);
    expect(await page.evaluate(() => Object.keys(sessionStorage))).toEqual(['onrush.token']);
  });

  test('if every answer is lost for a while, and no socket gets through', async () => {
    const sale = await unlimited();
    const page = await newPhone();
    let isCut = true;
    await page.routeWebSocket('**/live', (socket) => socket.close());
    await page.route('**/claims', async (route) =>
      isCut ? route.fetch().then(() => route.abort()) : route.continue(),
    );
    await page.goto(linkFor(sale, 'ann'));
    await tap(page, 'Buy now');
    await shows(page, 'Nothing will be ordered twice');
    isCut = false;
    await page.locator('.order h2:focus').waitFor();
    expect(await ordersOf(sale)).toHaveLength(1);
  });
});

describe('a visitor', () => {
  test('whose token runs out is sent to log in, and the purchase goes on afterwards', async () => {
    const sale = await shop.create(flashSale({ checkoutUrl }));
    const page = await visit(sale, 'ann');
    const authorization = `Bearer ${signToken({ sub: 'ann', exp: epochSeconds(-3600) })}`;
    await page.route(
      '**/claims',
      (route) => route.continue({ headers: { ...route.request().headers(), authorization } }),
      { times: 1 },
    );
    await tap(page, 'Buy now');
    await shows(page, 'Please log in again');
    await tap(page, 'OK');
    expect(await queryOfLink(page, 'Log in to buy')).toEqual({ from: 'sale', campaignId: sale.id, lang: 'en' });
    await page.goto(linkFor(sale, 'ann'));
    await shows(page, 'It is reserved for you!');
  });

  test('with an old token, a broken one or none can look, and is told what to do', async () => {
    const sale = await shop.create(flashSale());
    const page = await newPhone();
    await page.goto(linkTo(sale));
    await shows(page, /^To take part, open this offer from the shop/);
    for (const token of [signToken({ sub: 'ann', exp: epochSeconds(-3600) }), '坏']) {
      await page.goto('about:blank');
      await page.goto(linkTo(sale, { token }));
      await shows(page, 'Your login has expired');
      expect(await button(page, 'Open it from the shop').isDisabled()).toBe(true);
    }
    await page.goto(linkTo({ id: 'none' }));
    await shows(page, 'This offer is not here');
  });
});

test('a packet shows its shares and the best luck, and a latecomer is too slow', async () => {
  const packet = await shop.create(redPacket({ shares: 3, total: 100_000 }));
  await shop.win(packet, { buyerId: 'bo' });
  const page = await visit(packet, 'ann');
  await shows(page, 'CN¥1,000.00 in 3 shares');
  await expectAccessible(page);
  await tap(page, 'Open');
  await shows(page, '2 of 3 opened');
  await shop.win(packet, { buyerId: 'cai' });
  const yuan = (fen) => `CN¥${(fen / 100).toFixed(2)}`;
  const [bo, ann, cai] = (await ordersOf(packet)).map(({ amount }) => amount);
  await shows(page, `You got ${yuan(ann)}`);
  const best = page.getByRole('listitem').filter({ hasText: 'Best luck' });
  expect(await best.textContent()).toContain(yuan(Math.max(ann, bo, cai)));
  expect((await page.locator('.amount .money').allTextContents()).sort()).toEqual([ann, bo, cai].map(yuan).sort());
  await expectAccessible(page);
  await page.goto(linkFor(packet, 'dan'));
  await shows(page, 'Too slow! Every share is taken');

  const loggedOut = await newPhone();
  await loggedOut.goto(linkTo(packet));
  await shows(loggedOut, 'If you got one, log in to see it');
  expect(await loggedOut.locator('main').textContent()).not.toContain('Too slow');
});

test('a team of three: one starts it, one joins by the link after logging in, one from the list', async () => {
  const sale = await shop.create(groupBuy({ checkoutUrl }));
  const ann = await visit(sale, 'ann');
  await tap(ann, 'Start a team');
  await shows(ann, 'Your team needs 2 more');
  // The page scrolls to the new order, and a tap in that instant would land elsewhere.
  await ann.locator('.order h2:focus').waitFor();
  const [{ teamId }] = await ordersOf(sale);
  const link = await ann.getByLabel('Link to this team').inputValue();
  expect(link).toBe(linkTo(sale, { team: teamId }));
  await ann.waitForURL(link);
  await ann.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await button(ann, 'Invite friends').first().tap();
  await shows(ann, 'Link copied');
  expect(await ann.evaluate(() => navigator.clipboard.readText())).toBe(link);
  await tap(ann, 'OK');
  await expectAccessible(ann);

  const bo = await newPhone();
  await bo.goto(link);
  await shows(bo, 'You are invited! 2 more needed');
  expect(await queryOfLink(bo, 'Log in to join')).toMatchObject({ campaignId: sale.id, teamId });
  await bo.goto(linkTo(sale, { token: buyerToken('bo') }));
  await tap(bo, 'Join this team');
  await shows(ann, 'Your team needs 1 more');

  const cai = await visit(sale, 'cai');
  await button(cai, 'Join').waitFor();
  await expectAccessible(cai);
  await tap(cai, 'Join');
  await shows(ann, 'Every seat is taken');
  for (const order of await ordersOf(sale)) await shop.pay(order);
  for (const page of [ann, bo, cai]) await shows(page, 'Your team is complete!');
  await cai.goto(linkFor(sale, 'dan', { team: teamId }));
  await shows(cai, 'This team is already complete');
});
