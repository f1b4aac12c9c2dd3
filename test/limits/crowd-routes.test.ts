import { afterAll, beforeAll, expect, test } from 'vitest';
import { createFixtures, floods, requestsOf, titleOf } from '../../bench/crowd-routes.js';
import { startDistantDatabase } from '../../bench/distant-database.js';
import { signedBuyers } from '../../bench/load/buyers.js';
import { openConnections } from '../../bench/load/connection.js';
import { get } from '../../bench/load/requests.js';
import { startProxy } from '../faults/proxy.js';
import { flashSale } from '../support/campaigns.js';
import { bodyOf, callersOf } from '../support/client.js';
import { startProcess } from '../support/running-onrush.js';
import { createDatabase } from '../support/servers/databases.js';
import { startPostgres } from '../support/servers/postgres.js';
import { skipWithoutPackage } from '../support/skip-without-package.js';

skipWithoutPackage('postgresql');

const crowd = 1500;
const stops = [];
let [server, shop, proxy, fixtures, ownSale] = [];

beforeAll(async () => {
  const postgres = await startPostgres();
  stops.push(postgres.stop);
  const distant = await startDistantDatabase(await createDatabase(postgres.url), 10);
  stops.push(distant.stop);
  proxy = await startProxy(distant.url);
  stops.push(proxy.close);
  server = await startProcess(proxy.url, { nodeFlags: [`--import=${new URL('print-routes.js', import.meta.url)}`] });
  stops.push(server.kill);
  shop = callersOf(server).shop;
  fixtures = await createFixtures(server.url, 'sale', signedBuyers(0, crowd));
  ownSale = await shop.create(flashSale({ stock: 1000 }));
});

afterAll(async () => {
  for (const stop of stops.reverse()) await stop();
});

test('every route that a buyer or a stranger can call has a flood', () => {
  const routes = [...server.output().matchAll(/^route (?:buyer|anyone|open) ((?!HEAD).*)$/gm)].map(
    ([, route]) => route,
  );
  const isFlooded = (route) =>
    floods.some(
      (flood) => route === flood.route || (flood.route.endsWith('*') && route.startsWith(flood.route.slice(0, -1))),
    );
  expect(routes).toEqual(expect.arrayContaining(['GET /v1/orders', 'GET /openapi.json', 'GET /buy/:id']));
  expect(routes.filter((route) => !isFlooded(route))).toEqual([]);
});

// Time is counted in round trips. If each of the crowd had one of their own, the shop would wait behind nearly all.
test.for(floods.map((flood, place) => [titleOf(flood), flood, place]))(
  'the shop does not wait behind a crowd on %s',
  async ([, flood, place]) => {
    const order = await shop.win(ownSale, { buyerId: `own-${place}` });
    const connections = await openConnections(server.url, crowd);
    const requests = requestsOf(flood, fixtures, signedBuyers((place + 1) * crowd, crowd));
    const answers = connections.map((connection, turn) => connection.send(requests[turn]));
    await Promise.race(answers);

    const roundTrips = proxy.count('');
    await Promise.all([bodyOf(shop.pay(order)), shop.read('/v1/orders', { campaignId: ownSale.id })]);
    expect(roundTrips()).toBeLessThan(crowd / 2);

    const statuses = new Set((await Promise.all(answers)).map(({ status }) => status));
    for (const { socket } of connections) socket.destroy();
    statuses.delete(503);
    expect(statuses.size).toBeGreaterThan(0);
    expect(flood.statuses).toEqual(expect.arrayContaining([...statuses]));
  },
);

test('while strangers ask for pages of their own, first pages and a second one stay fresh', async () => {
  const { anonymous } = callersOf(server);
  const { next } = await anonymous.read('/v1/storefront', { limit: 1 });
  await anonymous.read('/v1/storefront', { limit: 1, after: next });
  let [isOver, turn, refused] = [false, 0, 0];
  const strangers = (await openConnections(server.url, 400)).map(async (connection) => {
    while (!isOver) {
      const query = ++turn % 2 ? `after=0${turn}` : `limit=${1 + (turn % 1000)}`;
      const { status } = await connection.send(get(`/v1/storefront?${query}`));
      if (status === 503) refused++;
    }
    connection.socket.destroy();
  });
  await expect.poll(() => refused).toBeGreaterThan(0);
  const { id } = await shop.create(flashSale());
  const pages = () =>
    Promise.all([{}, { limit: 21 }, { limit: 1, after: next }].map((query) => anonymous.read('/v1/storefront', query)));
  await expect
    .poll(pages)
    .toMatchObject([
      { stale: false, data: expect.arrayContaining([expect.objectContaining({ id })]) },
      { stale: false },
      { stale: false },
    ]);
  isOver = true;
  await Promise.all(strangers);
});
