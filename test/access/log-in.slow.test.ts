import { describe, expect, test } from 'vitest';
import { tally, times } from '../races/crowd.js';
import { bodyOf, Client, outcomeOf } from '../support/client.js';
import { eventually } from '../support/eventually.js';
import { Browser, behindProxy, invite, newOperator } from '../support/operators.js';
import { useOnrush } from '../support/running-onrush.js';
import { loopback } from '../support/servers/free-port.js';
import { runOnrush } from '../support/servers/onrush.js';

const { shop, database } = useOnrush({ env: behindProxy });
const onrush = (...args) => runOnrush(args, { databaseUrl: database.url });

test('cookies are HttpOnly and SameSite, and Secure behind https', async () => {
  const { name } = await newOperator(shop, 'viewer');
  const browser = new Browser(shop.server);
  const cookiesOver = async (protocol) => {
    browser.headers['x-forwarded-proto'] = protocol;
    const { headers } = await browser.logIn(name);
    expect((await browser.get('/v1/session')).headers.get('cache-control')).toBe('no-store');
    return headers.getSetCookie().map((line) => line.replace(/=.*?; Max-Age=\d+/, ''));
  };
  const cookies = ['onrush_session', 'onrush_device'];
  expect(await cookiesOver('http')).toEqual(cookies.map((cookie) => `${cookie}; Path=/; HttpOnly; SameSite=Strict`));
  expect(await cookiesOver('https')).toEqual(
    cookies.map((cookie) => `__Host-${cookie}; Path=/; HttpOnly; Secure; SameSite=Strict`),
  );
});

test('an unknown name, an invited one and a wrong password get the same answer', async () => {
  const names = ['nobody', (await invite(shop, 'viewer')).name, (await newOperator(shop, 'viewer')).name];
  const answers = await Promise.all(names.map((name) => new Browser(shop.server).logIn(name, '')));
  expect(tally(answers)).toEqual({ unauthorized: 3 });
  expect(new Set(answers.map(({ body }) => body.detail)).size).toBe(1);
});

test('one address has 20 tries a minute, whatever the names', async () => {
  const browser = new Browser(shop.server);
  expect(tally(await times(20, () => browser.accept('#unknown')))).toEqual({ not_found: 20 });
  expect(await outcomeOf(browser.logIn('anybody'))).toBe('rate_limited');
});

test("strangers who share an operator's address cannot keep the right password or a good link out", async () => {
  const [{ name }, { link }] = await Promise.all([newOperator(shop, 'owner'), invite(shop, 'viewer')]);
  const stranger = new Browser(shop.server);
  const neighbour = () => Object.assign(new Browser(shop.server), { headers: stranger.headers });
  await times(20, () => stranger.accept('#unknown'));
  const flood = times(200, (place) => stranger.logIn(`guess-${place}`));

  expect(await outcomeOf(neighbour().logIn(name))).toBe(201);
  expect(await outcomeOf(neighbour().accept(link.path))).toBe(201);
  expect(await outcomeOf(neighbour().logIn(name, 'wrong'))).toBe('rate_limited');
  expect(tally(await flood)).toEqual({ rate_limited: 200 });
});

test("past an address's limit, a name still has only five guesses", async () => {
  const { name } = await newOperator(shop, 'owner');
  const stranger = new Browser(shop.server);
  await times(20, () => stranger.accept('#unknown'));
  for (let guess = 0; guess < 5; guess++) await stranger.logIn(name, `guess ${guess}`);
  expect(await outcomeOf(stranger.logIn(name))).toBe('rate_limited');
});

test("the activity log keeps only the origin of a webhook's URL", async () => {
  const origin = `http://${loopback}:${new URL(shop.server.url).port}`;
  const webhook = { transport: 'webhook', url: `${origin}/hush?key=hush`, types: ['team.formed'] };
  const { id } = await bodyOf(shop.post('/v1/subscriptions', webhook), 201);
  const [{ fields }] = await shop.list('/v1/activity', { resource: `subscriptions/${id}` });
  expect(fields).toEqual({ ...webhook, url: origin });
});

describe.concurrent('the command line', () => {
  test('makes, lists and revokes a key, and the activity log has it', async () => {
    const secret = (await onrush('keys', 'create', 'checkout', '--scopes', 'orders,metrics')).stdout.trim();
    const call = () => new Client(shop.server, secret).get('/v1/orders');
    expect(await outcomeOf(call())).toBe(200);
    const [, id] = /^(\w+) +orders,metrics .* checkout$/m.exec((await onrush('keys', 'list')).stdout);
    expect(await onrush('keys', 'revoke', id)).toMatchObject({ code: 0 });
    await eventually(call, { outcome: 'unauthorized' });
    expect(await shop.list('/v1/activity', { resource: `keys/${id}`, actorId: 'cli' })).toMatchObject([
      { operation: 'createKey', fields: { name: 'checkout' } },
      { operation: 'revokeKey' },
    ]);
  });

  test('lists operators', async () => {
    await invite(shop, 'editor', 'night shift');
    expect((await onrush('operators', 'list')).stdout).toMatch(/ editor +invited +night shift$/m);
  });

  test.for([
    [['keys', 'create', 'x', '--scopes', 'all'], 'scopes.0'],
    [['operators', 'link', 'nobody'], 'No operator has this name'],
  ])('%j names its fault', async ([args, fault]) => {
    expect(await onrush(...args)).toMatchObject({ code: 2, stdout: '', stderr: expect.stringContaining(fault) });
  });

  test('makes no database where there is none', async () => {
    expect((await runOnrush(['keys', 'create', 'x', '--scopes', 'read'])).stderr).toContain('There is no file');
  });
});
