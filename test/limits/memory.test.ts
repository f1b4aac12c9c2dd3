// Each server here has a heap that the load would fill several times over.
import { once } from 'node:events';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { thousandItems } from '../../bench/crowd-routes.js';
import { signedBuyers } from '../../bench/load/buyers.js';
import { Connection, openConnections } from '../../bench/load/connection.js';
import { sendCrowd } from '../../bench/load/crowd.js';
import { claimRequest, get, request } from '../../bench/load/requests.js';
import { memoryMb } from '../../bench/memory.js';
import { scratchFolder, serveBy } from '../cli/scratch.js';
import { onrush } from '../cli/shell.js';
import { whileLocked } from '../faults/obstacles.js';
import { tally, times } from '../races/crowd.js';
import { flashSale } from '../support/campaigns.js';
import { bodyOf, callersOf } from '../support/client.js';
import { claimsOf } from '../support/entries.js';
import { createSqliteFile } from '../support/fresh-database.js';
import { scrape } from '../support/metrics.js';
import { Browser, newOperator } from '../support/operators.js';
import { startProcess } from '../support/running-onrush.js';
import { apiKey, buyerSecret } from '../support/servers/onrush.js';

async function startSmall(...nodeFlags: string[]) {
  const database = createSqliteFile();
  const server = await startProcess(database.url, { nodeFlags: ['--max-old-space-size=160', ...nodeFlags] });
  onTestFinished(() => server.kill().then(database.drop));
  return { server, database, ...callersOf(server) };
}

test.for(['/openapi.json', '/v1/storefront/large'])(
  'strangers who ask ahead for %s and read nothing take little',
  async (path) => {
    const { server, shop, buyer, anonymous } = await startSmall();
    const sale = await shop.create(flashSale({ id: 'large', items: thousandItems }));
    const sockets = (await openConnections(server.url, 1000)).map(({ socket }) => socket.pause());
    onTestFinished(() => sockets.forEach((socket) => void socket.destroy()));
    for (const socket of sockets) socket.write(get(path).repeat(99));

    // It was connected last, so its answer comes when the others have been read.
    const last = await Connection.open(server.url);
    expect(await last.send(get('/healthz'))).toMatchObject({ status: 200 });
    last.socket.destroy();
    await bodyOf(shop.pay(await buyer().win(sale, { sku: 'size-1' })));
    await expect.poll(async () => (await anonymous.get('/v1/storefront/large')).status).toBe(200);
    expect(memoryMb(server.pid, 'peak') || 0).toBeLessThan(400);
  },
);

test('when unread answers fill their room, those who leave them are closed', async () => {
  // Slow readers get ten times as long here, so that it is not their time-out which closes them.
  const patient = `--import=${new URL('divide-limits.js?slowPeerSeconds=0.1', import.meta.url)}`;
  const { server, shop, anonymous } = await startSmall(patient);
  const items = thousandItems.map((item) => ({ ...item, title: 'x'.repeat(200) }));
  await shop.create(flashSale({ id: 'large', items }));
  const sockets = (await openConnections(server.url, 100)).map(({ socket }) => socket.pause());
  onTestFinished(() => sockets.forEach((socket) => void socket.destroy()));
  // More than the kernel's buffers hold.
  const ask = get('/v1/storefront/large').repeat(30);
  for (const socket of sockets) {
    socket.write(ask);
    await anonymous.get('/healthz');
  }

  await expect
    .poll(async () => {
      await anonymous.get('/v1/storefront/large');
      // One that does not read learns of its end only by writing.
      for (const socket of sockets) socket.write('\r\n');
      return sockets.some(({ closed }) => closed);
    })
    .toBe(true);
});

test('a crowd of claims in flight is shed with 503, and every claim is answered', async () => {
  const { server, database, shop } = await startSmall();
  const sale = await shop.create(flashSale({ stock: 1_000_000 }));
  const requests = signedBuyers(0, 51_200).map((buyer) => claimRequest(sale.id, buyer));
  // A fast machine keeps up with this crowd and sheds none of it, so the database stalls until it does.
  const { sending } = await whileLocked(database, [sale], async () => {
    const sending = sendCrowd(server.url, { requests, connections: 1024, depth: 50, seconds: 0 });
    await expect.poll(async () => (await scrape(server)).onrush_shed_total).toBeGreaterThan(0);
    return { sending };
  });
  await sending;

  const samples = await scrape(server);
  const [won, shed] = [201, 'busy'].map(
    (outcome) => samples[`onrush_answers_total{operation="claim",outcome="${outcome}"}`],
  );
  expect(samples.onrush_shed_total).toBe(shed);
  expect(Math.min(won, shed)).toBeGreaterThan(0);
  expect(won + shed).toBe(requests.length);
  expect(await shop.stock(sale)).toMatchObject({ held: won });
});

test('a route that has had its share of memory is refused, and other routes and the shop are not', async () => {
  const { server, database, shop, buyer } = await startSmall();
  const sale = await shop.create(flashSale({ stock: 10_000 }));
  const order = await buyer('early').win(sale);
  const connections = await openConnections(server.url, 600);
  const body = { metadata: { note: 'x'.repeat(4000) } };
  const buyers = signedBuyers(0, connections.length);

  const { claims, paying } = await whileLocked(database, [sale], async () => {
    const claims = connections.map((connection, place) => connection.send(claimRequest(sale.id, buyers[place], body)));
    expect(await Promise.race(claims)).toMatchObject({ status: 503 });
    const paying = shop.pay(order);
    expect(await buyer('early').order(order)).toMatchObject({ id: order.id });
    return { claims, paying };
  });
  expect(await bodyOf(paying)).toMatchObject({ outcome: 'paid' });
  expect(new Set((await Promise.all(claims)).map(({ status }) => status))).toEqual(new Set([201, 503]));
  // What they were charged has been given back.
  expect(await connections[0].send(claimRequest(sale.id, signedBuyers(600, 1)[0], body))).toMatchObject({
    status: 201,
  });
  for (const { socket } of connections) socket.destroy();
});

test('strangers cannot take all the open files: the longest silent go, and the shop keeps its connection', async () => {
  const secrets = { ONRUSH_API_KEY: apiKey, ONRUSH_BUYER_SECRET: buyerSecret };
  const server = await serveBy(`sh -c 'ulimit -n 400; exec "$@"' sh ${onrush} serve`, scratchFolder(), secrets);
  const ofShop = await Connection.open(server.url);
  await ofShop.send(get('/v1/settings', apiKey));
  const { hostname, port } = new URL(server.url);
  const silent = [];
  while (silent.length < 600) {
    const socket = connect(Number(port), hostname).on('error', () => {});
    await once(socket.resume(), 'connect');
    silent.push(socket);
  }
  await expect.poll(() => silent.slice(0, 300).every(({ closed }) => closed)).toBe(true);
  expect(await ofShop.send(get('/v1/settings', apiKey))).toMatchObject({ status: 200 });
  const { shop, buyer } = callersOf(server);
  await buyer().win(await shop.create(flashSale()));
  expect(silent.at(-1).closed).toBe(false);
  for (const socket of [ofShop.socket, ...silent]) socket.destroy();
});

test('a body for no route is refused before it has come', async () => {
  const { server } = await startSmall();
  const connection = await Connection.open(server.url);
  const head = request('POST /nothing', { 'Content-Type': 'application/json', 'Content-Length': '1000000' });
  expect(await connection.send(`${head}[`)).toMatchObject({ status: 404 });
  connection.socket.destroy();
});

test("one large body of the shop's leaves room for its other calls", async () => {
  const { database, shop } = await startSmall();
  const sale = await shop.create(flashSale({ stock: 1000 }));
  const claims = claimsOf(1000, { metadata: { note: 'x'.repeat(4000) } });
  const { claiming } = await whileLocked(database, [sale], async () => {
    const claiming = Promise.all([1, 2].map(() => shop.post(`/v1/campaigns/${sale.id}/bulk-claims`, { claims })));
    await expect
      .poll(async () => (await scrape(shop.server))['onrush_answers_total{operation="claimInBulk",outcome="busy"}'])
      .toBe(1);
    expect(await shop.stock(sale)).toMatchObject({ held: 0 });
    return { claiming };
  });
  expect(tally(await claiming)).toEqual({ 200: 1, busy: 1 });
});

test('long wrong log-ins that wait for their refusal leave room for a right one', async () => {
  const { server, shop } = await startSmall();
  const { name } = await newOperator(shop, 'owner');
  const body = JSON.stringify({ name: 'nobody', password: 'x' }).padEnd(16_000);
  const headers = { 'Content-Type': 'application/json', 'Content-Length': '16000', 'X-Onrush-CSRF': '1' };
  await times(20, () => new Browser(server).accept('#unknown'));
  const connections = await openConnections(server.url, 200);
  const answers = [];
  for (const connection of connections) {
    answers.push(connection.send(request('POST /v1/session', headers, body)));
    await shop.read('/v1/settings');
  }
  await bodyOf(new Browser(server).logIn(name), 201);
  expect(new Set((await Promise.all(answers)).map(({ status }) => status))).toEqual(new Set([429]));
  for (const { socket } of connections) socket.destroy();
});

test('a stop answers the requests of connections that were not being read', async () => {
  const { server } = await startSmall();
  const sockets = (await openConnections(server.url, 30)).map(({ socket }) =>
    socket.pause().removeAllListeners('data'),
  );
  const heard = sockets.map((socket) => text(socket));
  server.signal('SIGSTOP');
  for (const socket of sockets) socket.write(get('/healthz').repeat(50));
  const stopping = server.terminate();
  server.signal('SIGCONT');
  expect((await Promise.all(heard)).map((answers) => answers.split('HTTP/1.1 200').length - 1)).toEqual(
    Array(30).fill(50),
  );
  expect(await stopping).toMatchObject({ code: 0 });
});
