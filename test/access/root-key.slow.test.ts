// The procedures of "Change the root key" in docs/access.md.
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseEnv } from 'node:util';
import { describe, expect } from 'vitest';
import { scratchFolder } from '../cli/scratch.js';
import { tally, times } from '../races/crowd.js';
import { flashSale } from '../support/campaigns.js';
import { Client, outcomeOf } from '../support/client.js';
import { eventually } from '../support/eventually.js';
import { testWithDatabase as test } from '../support/fresh-database.js';
import { startGateway } from '../support/servers/nginx.js';
import { apiKey, runOnrush, startOnrush } from '../support/servers/onrush.js';
import { skipWithoutPackage } from '../support/skip-without-package.js';
import { keepCalling } from '../upgrades/traffic.js';
import { own } from '../upgrades/versions.js';

const newKey = 'a-new-throwaway-key-0123456789abcdefghijklmnop';

const outcomeWith = (server, key: string) => outcomeOf(new Client(server, key).get('/v1/settings'));

/** Takes the manual's three steps while a shop claims without a pause. `setKeys` resolves once they hold everywhere. */
async function expectNoGap(entry, oldKey: string, setKeys: (key: string, previous?: string) => Promise<unknown>) {
  let shop = new Client(entry, oldKey);
  const sale = await shop.create(flashSale({ stock: 1_000_000 }));
  const claims = keepCalling((place) => shop.claim(sale, { buyerId: `buyer-${place}` }));
  await claims.goOn();
  expect(await outcomeWith(entry, newKey)).toBe('unauthorized');

  await setKeys(newKey, oldKey);
  await claims.goOn();
  shop = new Client(entry, newKey);
  await claims.goOn();
  await setKeys(newKey);
  await claims.goOn();

  const answers = await claims.stop();
  expect(tally(answers)).toEqual({ 201: answers.length });
  expect(await outcomeWith(entry, oldKey)).toBe('unauthorized');
}

async function startWithFile(databaseUrl: string) {
  const dataDir = scratchFolder();
  const env = { ONRUSH_API_KEY: undefined, ONRUSH_BUYER_SECRET: undefined };
  const server = own(await startOnrush({ databaseUrl, dataDir, env }));
  const file = join(dataDir, 'secrets.env');
  return { server, file, stored: parseEnv(readFileSync(file, 'utf8')) };
}

test('one node takes a new key from its secrets file, and refuses no call meanwhile', async ({ database }) => {
  const { server, file, stored } = await startWithFile(database.url);
  const oldKey = stored.ONRUSH_API_KEY;
  await expectNoGap(server, oldKey, (key, previous) => {
    const values = { ...stored, ONRUSH_API_KEY: key, ...(previous && { ONRUSH_PREVIOUS_API_KEY: previous }) };
    writeFileSync(
      file,
      Object.entries(values).reduce((text, pair) => `${text}${pair.join('=')}\n`, ''),
    );
    const outcomes = () => Promise.all([outcomeWith(server, key), outcomeWith(server, oldKey)]);
    return eventually(outcomes, [200, previous ? 200 : 'unauthorized']);
  });
  for (const key of [oldKey, newKey]) expect(server.output()).not.toContain(key);
});

test('a previous key whose line is left empty is refused', async ({ database }) => {
  const { server, file, stored } = await startWithFile(database.url);
  writeFileSync(file, `ONRUSH_API_KEY=${newKey}\nONRUSH_PREVIOUS_API_KEY=\n`);
  await eventually(() => outcomeWith(server, newKey), 200);
  expect(await outcomeWith(server, stored.ONRUSH_API_KEY)).toBe('unauthorized');
});

test('a secrets file that is malformed or gone leaves the key as it was', async ({ database }) => {
  const { server, file, stored } = await startWithFile(database.url);
  writeFileSync(file, `ONRUSH_API_KEY=${newKey}\nONRUSH_PREVIOUS_API_KEY=hunter2\n`);
  await expect.poll(server.output).toContain(`ONRUSH_PREVIOUS_API_KEY in ${file} must be`);
  rmSync(file);
  await expect.poll(server.output).toContain(`there is no ${file}`);
  expect(await outcomeWith(server, stored.ONRUSH_API_KEY)).toBe(200);
  expect(await outcomeWith(server, newKey)).toBe('unauthorized');
  expect(server.output()).not.toContain('hunter2');
});

describe('behind the gateway', { timeout: 120_000 }, () => {
  skipWithoutPackage('nginx-light');

  test('two nodes are restarted in turn with a new key, and refuse no call meanwhile', async ({ database }) => {
    const databaseUrl = database.url;
    const start = async (keys: object, port?: number) =>
      own(await startOnrush({ databaseUrl, port, env: { ONRUSH_TRUST_PROXY: 'loopback', ...keys } }));
    const nodes = await times(2, () => start({}));
    await eventually(() => new Client(nodes[0], apiKey).read('/v1/nodes'), { data: [{ live: true }, { live: true }] });
    const gateway = own(await startGateway((await runOnrush(['nodes', '--nginx'], { databaseUrl })).stdout));

    await expectNoGap(gateway, apiKey, async (ONRUSH_API_KEY, ONRUSH_PREVIOUS_API_KEY) => {
      for (const [place, node] of nodes.entries()) {
        await node.terminate();
        nodes[place] = await start({ ONRUSH_API_KEY, ONRUSH_PREVIOUS_API_KEY }, Number(new URL(node.url).port));
        const headers = { authorization: `Bearer ${ONRUSH_API_KEY}` };
        const metrics = async () => (await fetch(`${node.url}/metrics`, { headers })).text();
        // The gateway passes over a node for a while after it has refused a connection.
        await expect.poll(metrics).toContain('onrush_events_total{type="order.held"}');
      }
    });
    for (const node of nodes) expect(await outcomeWith(node, apiKey)).toBe('unauthorized');
  });
});
