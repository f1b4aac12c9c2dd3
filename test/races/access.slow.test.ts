import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { request } from 'node:http';
import { describe, expect, test } from 'vitest';
import { flashSale, redPacket } from '../support/campaigns.js';
import { bodyOf, Client, outcomeOf } from '../support/client.js';
import { eventually } from '../support/eventually.js';
import { Browser, behindProxy, invite, newKey, newOperator, password, tokenOf } from '../support/operators.js';
import { invalidAt } from '../support/refusals.js';
import { useOnrush } from '../support/running-onrush.js';
import { runOnrush } from '../support/servers/onrush.js';
import { tally, times } from './crowd.js';

const { shop, second, servers, database } = useOnrush({ processes: 2, env: behindProxy });

const browserAt = (place = 0) => new Browser(servers[place % 2]);
const whoIs = (browser) => outcomeOf(browser.copy(servers[1]).get('/v1/session'));
const onrush = (...args) => runOnrush(args, { databaseUrl: database.url });
const stored = async (table) =>
  (await database.query(`SELECT * FROM onrush_${table}`)).flatMap(Object.values).join(' ');
const owners = async () => (await shop.list('/v1/operators')).filter(({ role, active }) => role === 'owner' && active);

describe('owners', () => {
  test('of several links for the first owner, used at once, one works', async () => {
    const links = (await times(2, () => onrush('operators', 'link'))).map(({ stdout }) => stdout);
    expect(await browserAt().accept(links[0])).toMatchObject(invalidAt('name'));
    const answers = await times(2, (place) => browserAt(place).accept(links[place], { name: `first ${place}` }));
    expect(tally(answers)).toEqual({ 201: 1, not_found: 1 });
    expect(await owners()).toHaveLength(1);
    expect(await onrush('operators', 'link')).toMatchObject({ code: 2, stdout: '' });
  });

  test('the last cannot be removed or demoted, though another has been invited', async () => {
    await invite(shop, 'owner');
    const [{ id }] = await owners();
    expect(await outcomeOf(shop.delete(`/v1/operators/${id}`))).toBe('wrong_state');
    expect(await outcomeOf(shop.patch(`/v1/operators/${id}`, { role: 'editor' }))).toBe('wrong_state');
  });

  test('of two who are demoted or removed at once, one stays', async () => {
    await newOperator(shop, 'owner');
    const paths = (await owners()).map(({ id }) => `/v1/operators/${id}`);
    const giveRole = (role) => times(2, (place) => [shop, second.shop][place].patch(paths[place], { role }));
    for (let round = 0; round < 10; round++) {
      expect(tally(await giveRole('viewer'))).toEqual({ 200: 1, wrong_state: 1 });
      await giveRole('owner');
    }
    expect(tally(await Promise.all([shop.delete(paths[0]), second.shop.delete(paths[1])]))).toEqual({
      204: 1,
      wrong_state: 1,
    });
  });

  test('the links that one has made end with their ownership', async () => {
    const { id, browser } = await newOperator(shop, 'owner');
    const { link } = await invite(browser, 'owner');
    await bodyOf(shop.patch(`/v1/operators/${id}`, { role: 'editor' }));
    expect(await outcomeOf(browserAt().accept(link.path))).toBe('not_found');
  });
});

describe.concurrent('a key', () => {
  test('works at once on another process, is shown once and stored hashed, and is revoked everywhere', async () => {
    const { id, secret, client } = await newKey(shop, 'read');
    const elsewhere = () => new Client(servers[1], secret).get('/v1/campaigns');
    expect(await outcomeOf(elsewhere())).toBe(200);
    const listed = (await shop.list('/v1/keys')).find((key) => key.id === id);
    expect(listed).toEqual({ id, name: 'read', scopes: ['read'], createdAt: expect.any(String) });
    expect((await stored('keys')) + (await stored('activity'))).not.toContain(secret.slice(7));

    await bodyOf(shop.delete(`/v1/keys/${id}`), 204);
    expect(await outcomeOf(client.get('/v1/campaigns'))).toBe('unauthorized');
    await eventually(elsewhere, { outcome: 'unauthorized' });
    expect(await outcomeOf(shop.delete(`/v1/keys/${id}`))).toBe('not_found');
  });

  test('that is revoked while a body is on its way makes no other key', async () => {
    const { id, secret } = await newKey(shop, 'admin');
    const headers = { authorization: `Bearer ${secret}`, 'content-type': 'application/json', expect: '100-continue' };
    const slow = request(`${servers[0].url}/v1/keys`, { method: 'POST', headers });
    await once(slow, 'continue');
    await bodyOf(shop.delete(`/v1/keys/${id}`), 204);
    const [answer] = await once(slow.end(JSON.stringify({ name: 'heir', scopes: ['admin'] })), 'response');
    expect(answer.resume().statusCode).toBe(401);
  });

  test('is not revoked by a call with a body, which the activity log would have to take unchecked', async () => {
    const { id, client } = await newKey(shop, 'read');
    const deep = `{"a":${'['.repeat(50_000)}${']'.repeat(50_000)}}`;
    expect(await outcomeOf(shop.send('DELETE', `/v1/keys/${id}`, deep))).toBe('invalid_request');
    expect(await outcomeOf(client.get('/v1/settings'))).toBe(200);
    expect(await outcomeOf(shop.send('DELETE', `/v1/keys/${id}`, {}))).toBe(204);
  });

  test('takes the links that it made with it', async () => {
    const { id, client } = await newKey(shop, 'admin');
    const { link } = await invite(client, 'owner');
    await bodyOf(shop.delete(`/v1/keys/${id}`), 204);
    expect(await outcomeOf(browserAt().accept(link.path))).toBe('not_found');
  });

  test('with the scope orders acts for a buyer', async () => {
    const { client } = await newKey(shop, 'orders');
    expect(await client.sell(await shop.create(flashSale({ shopOnly: true })))).toMatchObject({ state: 'paid' });
  });
});

describe.concurrent('a link', () => {
  test('works once, even when used on two processes at once', async () => {
    const { link, name } = await invite(shop, 'viewer');
    expect((await browserAt().post('/v1/links/read', { token: tokenOf(link.path) })).body).toEqual({
      name,
      role: 'viewer',
    });
    expect(await stored('links')).not.toContain(tokenOf(link.path));
    expect(await browserAt().accept(link.path, { password: 'too short' })).toMatchObject(invalidAt('password'));
    expect(await browserAt().accept(link.path, { name: 'another' })).toMatchObject(invalidAt('name'));
    expect(tally(await times(2, (place) => browserAt(place).accept(link.path)))).toEqual({ 201: 1, not_found: 1 });
  });

  test('ends when it expires or is replaced', async () => {
    const { link, id } = await invite(shop, 'viewer');
    const next = await bodyOf(shop.post(`/v1/operators/${id}/links`), 201);
    expect(await outcomeOf(browserAt().accept(link.path))).toBe('not_found');
    await database.query(`UPDATE onrush_links SET expires_at = 1 WHERE operator_id = '${id}'`);
    expect(await outcomeOf(browserAt().accept(next.path))).toBe('not_found');
  });

  test('from the command line resets a password, and ends the sessions', async () => {
    const { name, browser } = await newOperator(shop, 'viewer');
    const { stdout } = await onrush('operators', 'link', name.toUpperCase());
    await bodyOf(browserAt().accept(stdout, { password: '新的密码也可以是中文的一句话' }), 201);
    expect(await whoIs(browser)).toBe('unauthorized');
    expect(await outcomeOf(browserAt().logIn(name))).toBe('unauthorized');
  });

  test('is not made for a name that is taken, in whatever case', async () => {
    await invite(shop, 'viewer', '客服 A');
    expect(await outcomeOf(shop.post('/v1/operators', { name: ' 客服 ａ', role: 'owner' }))).toBe('already_exists');
  });
});

describe.concurrent('a session', () => {
  test('holds on every process, follows the role, is stored hashed, and ends with log-out', async () => {
    const { id, name, browser } = await newOperator(shop, 'editor');
    const other = browser.copy(servers[1]);
    await other.create(flashSale());
    await bodyOf(shop.patch(`/v1/operators/${id}`, { role: 'viewer' }));
    expect(await outcomeOf(other.post('/v1/campaigns', flashSale()))).toBe('forbidden');
    expect(await other.read('/v1/session')).toMatchObject({ operator: { id, name, role: 'viewer', active: true } });
    expect(await stored('sessions')).not.toContain(browser.cookies.get('onrush_session'));
    expect(await stored('operators')).not.toContain(password);
    await bodyOf(browser.delete('/v1/session'), 204);
    expect(await whoIs(other)).toBe('unauthorized');
  });

  test('ends with a password change, which needs the present password', async () => {
    const { name, browser } = await newOperator(shop, 'viewer');
    const before = browser.copy();
    const change = (present) =>
      browser.post('/v1/session/password', { password: present, newPassword: `${password}!` });
    expect(await change('wrong')).toMatchObject(invalidAt('password'));
    await bodyOf(change(password), 201);
    expect([await whoIs(before), await whoIs(browser)]).toEqual(['unauthorized', 200]);
    expect(await outcomeOf(browserAt(1).logIn(name, `${password}!`))).toBe(201);
  });

  test('ends with the removal of its operator', async () => {
    const { id, browser } = await newOperator(shop, 'viewer');
    await bodyOf(shop.delete(`/v1/operators/${id}`), 204);
    expect(await whoIs(browser)).toBe('unauthorized');
  });

  test('ends when it expires', async () => {
    const { id, browser } = await newOperator(shop, 'viewer');
    await database.query(`UPDATE onrush_sessions SET expires_at = 1 WHERE operator_id = '${id}'`);
    expect(await whoIs(browser)).toBe('unauthorized');
  });
});

test("guesses at a name are counted across processes, and do not lock out the operator's own browser", async () => {
  const { name, browser } = await newOperator(shop, 'viewer');
  const { browser: colleague } = await newOperator(shop, 'viewer');
  const guesses = await times(12, (place) => browserAt(place).logIn(name, 'a guess'));
  expect(tally(guesses)).toEqual({ unauthorized: 5, rate_limited: 7 });
  const refused = await colleague.logIn(name);
  expect(refused.outcome).toBe('rate_limited');
  expect(Number(refused.headers.get('retry-after'))).toBeLessThanOrEqual(60);
  const before = browser.copy();
  expect(await outcomeOf(browser.logIn(name))).toBe(201);

  await bodyOf(browser.post('/v1/session/password', { password, newPassword: `${password}!` }), 201);
  // The new password ends the lock-out. A browser from before it is a stranger, and shares their guesses.
  expect(tally(await times(6, (place) => browserAt(place).logIn(name, 'a guess')))).toEqual({
    unauthorized: 5,
    rate_limited: 1,
  });
  expect(await outcomeOf(before.logIn(name, 'a guess'))).toBe('rate_limited');
});

describe.concurrent('the activity log', () => {
  test("has an operator's changes by the time they are answered, and no refusal, read or quote", async () => {
    const { id, name, browser } = await newOperator(shop, 'editor');
    const sent = flashSale();
    const sale = await browser.create(sent);
    await browser.quote(sale, { buyerId: 'ann' });
    await browser.changeStock(sale, -999);
    const order = await shop.win(sale, { buyerId: 'ann' });
    await browser.order(order);
    await bodyOf(browser.cancel(order));
    expect(await second.shop.list('/v1/activity', { actorId: id })).toMatchObject([
      { operation: 'acceptLink', actor: { type: 'operator', id, name } },
      { operation: 'createCampaign', resource: `campaigns/${sale.id}`, fields: sent },
      { operation: 'cancelOrder', resource: `orders/${order.id}` },
    ]);
    expect(await stored('activity')).not.toContain(password);
  });

  test("has each of a key's many campaigns, in pages, and none of its sales", async () => {
    const { id, client } = await newKey(shop, 'admin');
    const packets = await times(30, () => client.create(redPacket()));
    await client.win(packets[0], { buyerId: 'ann' });
    const entries = await shop.list('/v1/activity', { actorId: id, limit: 7 });
    expect(entries.map(({ resource }) => resource).sort()).toEqual(packets.map(({ id }) => `campaigns/${id}`).sort());
    expect(await shop.list('/v1/activity', { actorId: id, operation: 'editCampaign' })).toEqual([]);
  });

  test('leaves out secrets and what is too long', async () => {
    const imageUrl = 'https://me:hush@example.com/a.png';
    const sale = await shop.create(
      flashSale({ imageUrl, metadata: { apiToken: 'hush', a: 1 }, description: 'x'.repeat(5000) }),
    );
    const [{ actor, fields }] = await shop.list('/v1/activity', { resource: `campaigns/${sale.id}` });
    expect(actor).toMatchObject({ type: 'key', id: 'root' });
    expect(fields).toMatchObject({ imageUrl: 'https://example.com/a.png', description: '(5002 bytes left out)' });
    expect(fields.metadata).toEqual({ a: 1 });
  });

  test('loses its old entries', async () => {
    const resource = `audiences/${randomUUID()}`;
    await bodyOf(shop.put(`/v1/${resource}`, { buyerIds: ['ann'] }));
    await bodyOf(shop.delete(`/v1/${resource}`), 204);
    const [old, recent] = await shop.list('/v1/activity', { resource });
    await database.query(`UPDATE onrush_activity SET id = '000000001' WHERE id = '${old.id}'`);
    await eventually(() => shop.list('/v1/activity', { resource }), [recent]);
  });
});
