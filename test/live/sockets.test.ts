import { once } from 'node:events';
import { Agent, request } from 'node:http';
import { connect } from 'node:net';
import { json, text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { times } from '../races/crowd.js';
import { buyerToken, epochSeconds, signToken } from '../support/buyer-token.js';
import { flashSale } from '../support/campaigns.js';
import { outcomeOf } from '../support/client.js';
import { untilPast } from '../support/eventually.js';
import { openSocket, refusedUpgrade, watch } from '../support/live-socket.js';
import { startProcess, useOnrush } from '../support/running-onrush.js';
import { apiKey } from '../support/servers/onrush.js';

const { shop, buyer, anonymous, servers, database } = useOnrush();
const open = (options?) => openSocket(servers[0], options);

async function expectEnded(live, code) {
  expect(await live.closed).toBe(1008);
  expect(live.messages.at(-1)).toMatchObject({ type: 'error', code });
}

describe.concurrent('the socket', () => {
  test('sends heartbeats, and drops only the client that does not answer them', async () => {
    const [alive, deaf] = [await open(), await open({ autoPong: false })];
    await alive.hears({ type: 'heartbeat', serverTime: expect.any(String) });
    expect(await deaf.closed).toBe(1006);
    await alive.hears({ type: 'heartbeat' }, 2);
    expect(deaf.ofType('heartbeat')).toHaveLength(1);
  });

  test('takes no token in its URL, and keeps one out of the log', async () => {
    const token = buyerToken('alice');
    expect(await refusedUpgrade(servers[0], {}, `/v1/live?token=${token}`)).toMatchObject({
      body: { code: 'invalid_request' },
    });
    expect(await outcomeOf(anonymous.get('/v1/live'))).toBe('invalid_request');
    expect(servers[0].output()).not.toContain(token);
  });

  test.for([
    ['a forged token', signToken({ sub: 'alice', exp: epochSeconds(3600) }, { secret: 'another' })],
    ['a lapsed token', signToken({ sub: 'alice', exp: epochSeconds(-60) })],
    ['the API key', apiKey],
  ])('closes on %s', async ([, token]) => {
    const live = await open();
    live.send({ type: 'authenticate', token });
    await expectEnded(live, 'unauthorized');
  });

  test.for(['bob', undefined])('cannot turn from %s to another buyer', async (buyerId) => {
    const live = await watch(servers[0], await shop.create(flashSale()), buyerId);
    live.send({ type: 'authenticate', token: buyerToken('alice') });
    await expectEnded(live, 'forbidden');
  });

  test('tells nothing after its token expires, unless it was renewed', async () => {
    const sale = await shop.create(flashSale());
    const [lapsing, renewed] = [await watch(servers[0], sale, 'alice'), await watch(servers[0], sale, 'alice')];
    const exp = epochSeconds(10);
    for (const live of [lapsing, renewed]) live.send({ type: 'authenticate', token: signToken({ sub: 'alice', exp }) });
    renewed.send({ type: 'authenticate', token: buyerToken('alice') });
    await untilPast(new Date(exp * 1000).toISOString());
    await renewed.hears({ type: 'order', order: await buyer('alice').win(sale) });
    await expectEnded(lapsing, 'unauthorized');
    expect(lapsing.ofType('order')).toEqual([]);
  });

  test('names the fault in a bad message, and stays open', async () => {
    const live = await open();
    for (const bad of ['{', 'null', '{"type":"shout"}', '{"type":"subscribe","campaignId":"a b"}'])
      live.socket.send(bad);
    await live.hears({ type: 'error', code: 'invalid_request', detail: expect.stringContaining('campaignId') });
    live.send({ type: 'subscribe', campaignId: 'missing' });
    await live.hears({ type: 'error', code: 'not_found', campaignId: 'missing' });
    expect(live.ofType('error')).toHaveLength(5);
  });

  test('takes a message of 8 KiB, and closes on a longer one', async () => {
    const [live, sale] = [await open(), await shop.create(flashSale())];
    const message = JSON.stringify({ type: 'subscribe', campaignId: sale.id });
    live.socket.send(message.padEnd(8192));
    await live.hears({ type: 'snapshot', campaign: { id: sale.id } });
    live.socket.send(message.padEnd(8193));
    expect(await live.closed).toBe(1009);
  });

  test.for(['send', 'pong'])('closes on a flood of %s', async (method) => {
    const live = await open();
    // A heartbeat in the middle starts the count again.
    for (let sent = 0; sent < 300; sent++) live.socket[method]('{}');
    await expectEnded(live, 'rate_limited');
  });

  test('closes on a stream of pings', async () => {
    const live = await open();
    live.socket.on('pong', () => live.socket.ping());
    for (let inFlight = 0; inFlight < 10; inFlight++) live.socket.ping();
    await expectEnded(live, 'rate_limited');
  });

  test('watches 20 campaigns, and no more', async () => {
    const [extra, ...sales] = await times(21, () => shop.create(flashSale()));
    const live = await open();
    for (const { id } of [...sales, extra]) live.send({ type: 'subscribe', campaignId: id });
    await live.hears({ type: 'error', code: 'too_large', campaignId: extra.id });
    live.send({ type: 'unsubscribe', campaignId: sales[0].id });
    live.send({ type: 'subscribe', campaignId: extra.id });
    await live.hears({ type: 'snapshot', campaign: { id: extra.id } });
  });

  test('drops a reader that falls behind, and not one that keeps up', async () => {
    const items = Array.from({ length: 1000 }, (_, sku) => ({
      sku: `${sku}`,
      title: '鞋'.repeat(200),
      price: 1,
      stock: 1,
    }));
    const { id } = await shop.create(flashSale({ items }));
    const [slow, quick] = [await open(), await open()];
    slow.socket.pause();
    // Far more than the kernel's buffers hold.
    const snapshots = 30;
    for (let count = 1; count <= snapshots; count++) {
      for (const live of [slow, quick]) live.send({ type: 'subscribe', campaignId: id });
      while (quick.ofType('snapshot').length < count) await once(quick.socket, 'message');
    }
    slow.socket.resume();
    expect(await slow.closed).toBe(1006);
    expect(slow.ofType('snapshot').length).toBeLessThan(snapshots - 5);
  });

  test('is closed as going away when the process is told to stop, even if the client does not answer', async () => {
    const [server, sale] = [await startProcess(database.url), await shop.create(flashSale())];
    const [polite, deaf] = [await watch(server, sale, 'alice'), await watch(server, sale)];
    deaf.socket.pause();
    const exit = await Promise.race([server.terminate(), sleep(15_000, { code: 'hung' }, { ref: false })]);
    expect(exit.code).toBe(0);
    expect(exit.stderr).not.toContain('"level":"error"');
    expect(await polite.closed).toBe(1001);
    deaf.socket.terminate();
  });

  test('does not get in the way of requests that offer HTTP/2', async () => {
    const sale = await shop.create(flashSale());
    const agent = new Agent({ keepAlive: true, maxSockets: 1 });
    const offer = { connection: 'Upgrade, HTTP2-Settings', upgrade: 'h2c', 'http2-settings': 'AAEAAEAA' };
    const headers = { ...offer, authorization: `Bearer ${apiKey}`, 'content-type': 'application/json' };
    for (const buyerId of ['alice', 'bob']) {
      const call = request(`${servers[0].url}/v1/campaigns/${sale.id}/claims`, { method: 'POST', agent, headers });
      const [response] = await once(call.end(JSON.stringify({ buyerId })), 'response');
      expect(await json(response)).toMatchObject({ buyerId, state: 'held' });
    }
    agent.destroy();
  });

  test.for([
    ['a broken handshake', ''],
    ['an upgrade behind an unanswered request', 'GET /readyz HTTP/1.1\r\nHost: onrush\r\n\r\n'],
  ])('hangs up on %s, and lives on', async ([, before]) => {
    const { hostname, port } = new URL(servers[0].url);
    const socket = connect(Number(port), hostname);
    socket.write(`${before}GET /v1/live HTTP/1.1\r\nHost: onrush\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\r\n`);
    expect(await text(socket)).not.toContain('101 Switching');
    expect(await outcomeOf(anonymous.get('/healthz'))).toBe(200);
  });
});
