import { expect, test } from 'vitest';
import { flashSale } from '../support/campaigns.js';
import { callersOf } from '../support/client.js';
import { apiKey, buyerSecret } from '../support/servers/onrush.js';
import { scratchFolder, serveBy } from './scratch.js';
import { onrush } from './shell.js';

/** Creates a sale of one unit, which one claim wins and another loses. Gives the log and each answer's request id. */
async function logOfSale(flags) {
  const secrets = { ONRUSH_API_KEY: apiKey, ONRUSH_BUYER_SECRET: buyerSecret };
  const server = await serveBy(`${onrush} serve ${flags}`, scratchFolder(), secrets);
  const { shop, buyer } = callersOf(server);
  const sale = flashSale({ stock: 1 });
  const answers = [
    await shop.post('/v1/campaigns', sale, { 'x-request-id': 'from-the-shop' }),
    await buyer().claim(sale),
    await buyer().claim(sale),
    await buyer().post(`/v1/campaigns/${sale.id}/claims/a-secret-pass`),
  ];
  const lines = (await server.terminate()).stderr.split('\n').filter(Boolean);
  return { log: lines.map((line) => JSON.parse(line)), ids: answers.map(({ headers }) => headers.get('x-request-id')) };
}

test('the log is JSON lines, with one for a change to a campaign and none for a claim', async () => {
  expect((await logOfSale('')).log).toMatchObject([
    { level: 'info', msg: 'started', time: expect.stringMatching(/^\d{4}-.*Z$/) },
    { requestId: 'from-the-shop', method: 'POST', path: '/v1/campaigns', status: 201 },
    { msg: 'stopping' },
    { msg: 'stopped' },
  ]);
});

test('at the debug level each request has one line, under the id that its answer carries', async () => {
  const { log, ids } = await logOfSale('--log-level debug');
  const statusesOf = (id) => log.filter(({ requestId }) => requestId === id).map(({ status }) => status);
  expect(ids.map(statusesOf)).toEqual([[201], [201], [409], [409]]);
  expect(log.find(({ requestId }) => requestId === ids[3]).path).toMatch(/\/claims\/:pass$/);
  expect(JSON.stringify(log)).not.toContain('a-secret-pass');
});

test('at the silent level there is no log', async () => {
  expect((await logOfSale('--log-level silent')).log).toEqual([]);
});
