import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { buyerToken } from '../support/buyer-token.js';
import { flashSale } from '../support/campaigns.js';
import { launch } from '../support/servers/child-process.js';
import { findFreePort } from '../support/servers/free-port.js';
import { waitForReadyz } from '../support/servers/http-server.js';
import { tally, times, useTwoProcesses } from './crowd.js';

const { shop, servers, database, events } = useTwoProcesses();

async function raceOf200Buyers(pair, campaignId) {
  const answers = await times(200, async (place) => {
    const response = await fetch(`${pair[place % 2].url}/v1/campaigns/${campaignId}/claims`, {
      method: 'POST',
      headers: { authorization: `Bearer ${buyerToken(place)}` },
    });
    return { outcome: (await response.json()).code ?? response.status };
  });
  return tally(answers);
}

async function startNaiveServer() {
  const port = await findFreePort();
  const child = launch(process.execPath, [join(import.meta.dirname, 'naive-server.js'), database.url, String(port)]);
  onTestFinished(child.kill);
  return waitForReadyz(child, port);
}

test('the race catches a server that reads the stock and then writes it', async () => {
  await database.query('CREATE TABLE naive_sale AS SELECT 10 AS stock');
  const outcomes = await raceOf200Buyers(await times(2, startNaiveServer), 'naive');
  expect(outcomes[201]).toBeGreaterThan(10);
});

test('of 200 buyers at once for 10 units, 10 win and 190 hear sold_out', { repeats: 2 }, async () => {
  const sale = await shop.create(flashSale({ stock: 10 }));
  expect(await raceOf200Buyers(servers, sale.id)).toEqual({ 201: 10, sold_out: 190 });
  expect(await shop.stock(sale)).toEqual({ available: 0, held: 10, sold: 0 });
  expect(await events.typesOf(sale)).toEqual([
    'campaign.created',
    'campaign.started',
    ...Array(10).fill('order.held'),
    'item.sold_out',
    'campaign.sold_out',
  ]);
});
