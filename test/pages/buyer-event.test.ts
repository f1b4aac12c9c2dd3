import { expect, test, vi } from 'vitest';
import { epochSeconds, signToken } from '../support/buyer-token.js';
import { flashSale, groupBuy, inSeconds } from '../support/campaigns.js';
import { bodyOf } from '../support/client.js';
import { newOperator } from '../support/operators.js';
import { button, expectAccessible, shows } from './browser.js';
import { checkoutUrl, noteCalls, tap, useBuyerPage } from './buyer-visits.js';

vi.setConfig({ testTimeout: 240_000 });

const { shop, servers, newPhone, linkTo, linkFor, visit, ordersOf } = useBuyerPage();

const wave = (id: string, from: number, to: number, more = {}) => ({
  id,
  startsAt: inSeconds(from),
  endsAt: inSeconds(to),
  ...more,
});

const hourOf = ({ startsAt }) =>
  new Date(startsAt).toLocaleTimeString('en', { hour: '2-digit', minute: '2-digit', hourCycle: 'h23' });

const total = (page) => page.locator('.total .money').innerText();

test('a wave opens by the clock with its units and its price, and a sold-out one says when there is more', async () => {
  const [first, last] = [
    wave('first', 1000, 1200, { items: [{ sku: '42', release: 1, price: 5000 }] }),
    wave('last', 1800, 2400, { items: [{ sku: '42', release: 9 }] }),
  ];
  const sale = await shop.create(flashSale({ waves: [first, last], checkoutUrl }));
  const page = await newPhone();
  // From the edit on, the page hears nothing: the clock alone must open it.
  await page.routeWebSocket('**/v1/live', (socket) => {
    let isDeaf = false;
    socket.connectToServer().onMessage((text) => {
      if (!isDeaf) socket.send(text);
      isDeaf ||= JSON.parse(String(text)).type === 'campaign';
    });
  });
  await page.goto(linkFor(sale, 'ann'));
  await shows(page, new RegExp(`On sale .*${hourOf(first)}`));
  const calls = noteCalls(page);
  await bodyOf(shop.edit(sale, { waves: [{ ...first, startsAt: inSeconds(6) }, last] }));
  await tap(page, 'Buy now');
  await shows(page, 'Pay CN¥50.00');
  expect(calls).toEqual([`/v1/campaigns/${sale.id}/claims`]);
  expect(await ordersOf(sale)).toMatchObject([{ amount: 5000, waveId: 'first' }]);

  const late = await visit(sale, 'bo');
  await shows(late, new RegExp(`Sold out. More .*${hourOf(last)}`));
  await expectAccessible(late);
});

test('between waves a buyer waits in line, and is let in to the next at its price', async () => {
  const waves = [wave('first', -50, 600), wave('next', 1800, 2400, { items: [{ sku: '42', price: 7000 }] })];
  const sale = await shop.create(flashSale({ waves, protection: { waitingRoom: { admitPerSecond: 10 } } }));
  const page = await visit(sale, 'ann');
  await shows(page, 'Wave ends in');
  waves[0].endsAt = inSeconds(1);
  await bodyOf(shop.edit(sale, { waves }));
  await shows(page, 'Next wave in');
  await tap(page, 'Enter the waiting room');
  await shows(page, 'You are in the waiting room');
  waves[1].startsAt = inSeconds(3);
  await bodyOf(shop.edit(sale, { waves }));
  await page.locator('.order h2:focus').waitFor();
  expect(await ordersOf(sale)).toMatchObject([{ amount: 7000, waveId: 'next' }]);
});

test("a members' wave, a missing identity, a shared one and a deletion are each explained", async () => {
  await bodyOf(shop.put('/v1/audiences/club', { buyerIds: ['ann', 'twin', 'nameless'] }));
  const waves = [wave('early', -50, 600, { audienceId: 'club' }), wave('all', 1800, 2400)];
  const sale = await shop.create(flashSale({ waves, limitBy: ['phone'] }));
  const won = await shop.win(sale, { buyerId: 'ann', identities: { phone: '1' } });
  const page = await newPhone();
  for (const [sub, identities, sentence] of [
    ['bo', { phone: '2' }, new RegExp(`next wave for everyone starts .*${hourOf(waves[1])}`)],
    ['nameless', undefined, 'This offer needs your phone number'],
    ['twin', { phone: '1' }, 'Another account with the same phone number'],
  ] as const) {
    await page.goto(linkTo(sale, { token: signToken({ sub, identities, exp: epochSeconds(3600) }) }));
    await shows(page, `Logged in as ${sub}`);
    await tap(page, 'Buy now');
    await shows(page, sentence);
  }
  await bodyOf(shop.cancel(won));
  await bodyOf(shop.void(sale, true));
  expect((await shop.send('DELETE', `/v1/campaigns/${sale.id}?withOrders=true`)).status).toBe(204);
  await shows(page, 'This offer has gone');
});

test('of 200 items, those on sale come first, few are drawn, and one is found and bought within its limit', async () => {
  const items = Array.from({ length: 200 }, (_, place) => ({
    sku: `s${place}`,
    title: `Thing ${place}`,
    price: 9000,
    stock: 5,
    perBuyerLimit: 2,
    imageUrl: `${servers[0].url}/pictures/${place}`,
  }));
  const priced = (from: number, price: number) => items.slice(from, from + 100).map(({ sku }) => ({ sku, price }));
  const waves = [
    wave('now', -50, 600, { items: priced(100, 4000) }),
    wave('later', 1800, 2400, { items: priced(0, 6000) }),
  ];
  const sale = await shop.create(flashSale({ items, waves, perBuyerLimit: null, checkoutUrl }));
  const page = await newPhone();
  await page.setViewportSize({ width: 320, height: 568 });
  const pictures = new Set<string>();
  page.on('request', (request) => request.url().includes('/pictures/') && pictures.add(request.url()));
  await page.goto(linkFor(sale, 'ann'));
  const names = page.locator('.item .name');
  expect(await names.first().innerText()).toBe('Thing 100');
  expect(await names.count()).toBe(24);
  await shop.win(sale, { buyerId: 'bo', sku: 's100', quantity: 2 });
  await page.getByRole('radio', { name: /Thing 100 .* 3 left/ }).waitFor();
  // With no scrolling, so the new ones are far below the screen.
  await button(page, 'Show more').dispatchEvent('click');
  await expect.poll(() => names.count()).toBe(72);

  await page.locator('.slot').last().tap();
  await page.getByRole('radio', { name: /Thing 0 CN¥60.00/ }).tap();
  expect(await page.locator('.bar button').innerText()).toMatch(new RegExp(`On sale .*${hourOf(waves[1])}`));
  await page.locator('.slot').last().tap();
  await page.getByRole('searchbox').fill('THING 177');
  await page.getByRole('radio', { name: /Thing 177/ }).tap();
  await tap(page, 'One more');
  expect([await total(page), await button(page, 'One more').isDisabled()]).toEqual(['CN¥80.00', true]);
  await expectAccessible(page);
  await tap(page, 'Buy now');
  await shows(page, 'Pay CN¥80.00');
  expect(await ordersOf(sale)).toMatchObject([{ buyerId: 'bo' }, { sku: 's177', quantity: 2, amount: 8000 }]);
  expect(['100', '171'].map((place) => pictures.has(`${servers[0].url}/pictures/${place}`))).toEqual([true, false]);
});

test("a leader and a member each pay the total shown, and a friend joins after the team's wave", async () => {
  const waves = [
    wave('first', -50, 600, { items: [{ sku: '42', price: 6000 }] }),
    wave('next', 1800, 2400, { items: [{ sku: '42', price: 8000 }] }),
  ];
  const terms = { leaderDiscount: { type: 'amount_off', amount: 1000 }, minTeamSize: 2 };
  const sale = await shop.create(groupBuy({ waves, ...terms, checkoutUrl }));
  const leader = await visit(sale, 'ann');
  await shows(leader, 'it goes ahead with 2 or more');
  expect(await leader.locator('.roles dd').allInnerTexts()).toEqual(['CN¥50.00', 'CN¥60.00']);
  expect(await total(leader)).toBe('CN¥50.00');
  await tap(leader, 'Start a team');
  await shows(leader, 'Pay CN¥50.00');
  const [order] = await ordersOf(sale);
  await bodyOf(shop.pay(order));
  await bodyOf(shop.edit(sale, { waves: [{ ...waves[0], endsAt: inSeconds(1) }, waves[1]] }));

  const friend = await visit(sale, 'bo', { team: order.teamId });
  await shows(friend, 'Next wave in');
  await button(friend, 'Join this team').waitFor();
  expect([await total(friend), await button(friend, 'Start my own').count()]).toEqual(['CN¥60.00', 0]);
  await expectAccessible(friend);
  await tap(friend, 'Join this team');
  await shows(friend, 'Pay CN¥60.00');
});

test("in a members' wave, a friend who is not one is shown the price of the team's own wave", async () => {
  await bodyOf(shop.put('/v1/audiences/gold', { buyerIds: ['cai'] }));
  const waves = [
    wave('first', -50, 600),
    wave('gold', 1800, 2400, { audienceId: 'gold', items: [{ sku: '42', price: 4000 }] }),
  ];
  const sale = await shop.create(groupBuy({ waves, checkoutUrl }));
  const { teamId: team } = await shop.sell(sale);
  const turn = inSeconds(1);
  await bodyOf(
    shop.edit(sale, {
      waves: [
        { ...waves[0], endsAt: turn },
        { ...waves[1], startsAt: turn },
      ],
    }),
  );
  for (const [buyerId, price] of [
    ['bo', 'CN¥99.00'],
    ['cai', 'CN¥40.00'],
  ]) {
    const page = await visit(sale, buyerId, { team });
    await page.locator('.slot.present', { hasText: 'Members' }).waitFor();
    await button(page, 'Join this team').waitFor();
    await page.locator('.total', { hasText: price }).waitFor();
    await tap(page, 'Join this team');
    await shows(page, `Pay ${price}`);
  }
});

test('an operator previews a draft inside the console and sees edits, and can buy nothing', async () => {
  const sale = await shop.create(flashSale({ draft: true }));
  const { url } = servers[0];
  const page = await newPhone();
  await page.goto(`${url}/buy/${sale.id}#preview`);
  await shows(page, 'log in to the console');

  const { browser } = await newOperator(shop, 'owner');
  await page.context().addCookies([...browser.cookies].map(([name, value]) => ({ name, value, url })));
  await page.goto(`${url}/console/`);
  const writes: string[] = [];
  page.on('request', (request) => request.method() !== 'GET' && writes.push(request.url()));
  await page.evaluate((src) => {
    const frame = Object.assign(document.createElement('iframe'), { id: 'framed', src, width: 360, height: 600 });
    document.body.prepend(frame);
  }, `${url}/buy/${sale.id}#preview`);
  const frame = page.frameLocator('#framed');
  await frame.getByText('Nothing can be bought here').waitFor();
  await bodyOf(shop.edit(sale, { title: 'A better title' }));
  await frame.getByText('A better title').waitFor();
  await frame.getByRole('button', { name: 'Buy now' }).tap();
  await frame.getByText('This is a preview').waitFor();
  expect(writes).toEqual([]);
  const policy = (await fetch(`${url}/buy/${sale.id}`)).headers.get('content-security-policy');
  expect(policy).toMatch(/frame-ancestors 'self'$/);
});
