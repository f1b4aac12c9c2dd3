import { expect } from 'vitest';
import { Connection } from '../../bench/load/connection.js';
import { get, post } from '../../bench/load/requests.js';
import { times } from '../races/crowd.js';
import { buyerToken } from '../support/buyer-token.js';
import { flashSale } from '../support/campaigns.js';
import { idsOf } from '../support/entries.js';
import { test } from './own-database.js';

/** Sends them in one instant, many times each, so that they share batches. Gives the statuses that each got. */
async function together({ url }, requests) {
  const connections = await times(requests.length * 10, () => Connection.open(url));
  const answers = await Promise.all(connections.map((one, place) => one.send(requests[place % requests.length])));
  for (const { socket } of connections) socket.destroy();
  const statusesOf = (own) => answers.filter((_, place) => place % requests.length === own).map(({ status }) => status);
  return requests.map((_, own) => [...new Set(statusesOf(own))]);
}

const quote = ({ id }) => post(`/v1/campaigns/${id}/quote`, buyerToken('alice'), {});
const claim = ({ id }) => post(`/v1/campaigns/${id}/claims`, buyerToken('alice'), {});
const view = ({ id }) => get(`/v1/storefront/${id}`);

test.for([
  ['are no JSON', `terms = '{"title'`],
  ['are empty', `terms = '{}'`],
  ['are of no known kind', `kind = 'auction'`],
])('a campaign whose terms %s fails alone', async ([, damage], { start, database }) => {
  const first = await start();
  const [damaged, open, soldOut] = await Promise.all(
    [100, 100, 1].map((stock) => first.shop.create(flashSale({ stock, perBuyerLimit: null }))),
  );
  await first.buyer().win(soldOut);
  await first.server.terminate();
  await database.query(`UPDATE onrush_campaigns SET ${damage} WHERE id = '${damaged.id}'`);
  const { server, shop, anonymous } = await start();

  const requests = [
    quote(damaged),
    quote(open),
    claim(damaged),
    claim(open),
    claim(soldOut),
    view(damaged),
    view(open),
  ];
  for (const _ of [1, 2])
    expect(await together(server, requests)).toEqual([[500], [200], [500], [201], [409], [500], [200]]);
  for (const list of [await shop.list('/v1/campaigns'), await anonymous.list('/v1/storefront')])
    expect(idsOf(list).sort()).toEqual(idsOf([open, soldOut]).sort());
  await expect.poll(server.output).toContain(`The stored terms of campaign ${damaged.id} are damaged`);
});

test('a campaign that cannot be shown is left out of the storefront', async ({ start, database }) => {
  const { shop, anonymous } = await start();
  const [damaged, healthy] = [await shop.create(flashSale()), await shop.create(flashSale())];
  await database.query(`UPDATE onrush_campaigns SET terms = '{"currency":"CNY"}' WHERE id = '${damaged.id}'`);
  expect(idsOf(await anonymous.list('/v1/storefront'))).toEqual([healthy.id]);
});

test('a buyer whose order is damaged fails alone', async ({ start, database }) => {
  const { server, shop, buyer } = await start();
  const sale = await shop.create(flashSale());
  const orders = await Promise.all(['alice', 'bob'].map((name) => buyer(name).win(sale)));
  await database.query(`UPDATE onrush_orders SET metadata = '{' WHERE buyer_id = 'alice'`);

  const requests = orders.flatMap(({ id, buyerId }) => [
    post(`/v1/campaigns/${sale.id}/quote`, buyerToken(buyerId), {}),
    get(`/v1/orders/${id}`, buyerToken(buyerId)),
    get('/v1/orders', buyerToken(buyerId)),
  ]);
  expect(await together(server, requests)).toEqual([[500], [500], [500], [200], [200], [200]]);
});

test('a chore that fails keeps no other from running', async ({ start, database }) => {
  const first = await start();
  await first.server.terminate();
  await database.query('DROP TABLE onrush_spent_challenges');
  await database.query("INSERT INTO onrush_guesses (id, expires_at) VALUES ('old', 1)");
  const { server } = await start();
  await expect.poll(() => database.query('SELECT id FROM onrush_guesses')).toEqual([]);
  await expect.poll(server.output).toContain('"job":"tidy challenges"');
});
