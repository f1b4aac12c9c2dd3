import { statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { scratchFolder, serveBy } from '../cli/scratch.js';
import { onrush } from '../cli/shell.js';
import { flashSale } from '../support/campaigns.js';
import { bodyOf, callersOf, outcomeOf } from '../support/client.js';
import { scrape } from '../support/metrics.js';
import { runToSuccess } from '../support/servers/child-process.js';
import { apiKey, buyerSecret, startOnrush } from '../support/servers/onrush.js';
import { programPath } from '../support/servers/programs.js';
import { skipWithoutPackage } from '../support/skip-without-package.js';
import { judge, problemsIn } from './checks.js';
import { Clients } from './clients.js';
import { gatherEvidence } from './evidence.js';
import { startLoad } from './load.js';
import { until } from './patience.js';
import { startWebhookReceiver } from './subscribers.js';
import { saleTerms } from './visits.js';

skipWithoutPackage('util-linux');

const limitFiles = ({ pid }, bytes: number | 'unlimited') =>
  runToSuccess(programPath('prlimit'), [`--pid=${pid}`, `--fsize=${bytes}:`]);

/**
 * Onrush on SQLite, with its log beside the database. A small file system would need the right to mount, so
 * `limitFilesTo` has the kernel cut off each of the process's writes at that offset.
 */
async function startOnSmallDisk() {
  const folder = scratchFolder();
  const secrets = { ONRUSH_API_KEY: apiKey, ONRUSH_BUYER_SECRET: buyerSecret };
  const server = await serveBy(`${onrush} serve 2>>onrush.log`, folder, secrets);
  return {
    server,
    ...callersOf(server),
    sizeOf: (file: string) => statSync(join(folder, file)).size,
    limitFilesTo: (bytes: number | 'unlimited') => limitFiles(server, bytes),
  };
}

test('a full disk refuses changes and loses nothing, and service comes back with room', {
  timeout: 900_000,
}, async () => {
  const { server, shop, buyer, sizeOf, limitFilesTo } = await startOnSmallDisk();
  const webhook = await startWebhookReceiver();
  onTestFinished(webhook.stop);
  await bodyOf(shop.post('/v1/subscriptions', webhook.subscription), 201);
  const clients = new Clients([server]);
  const { record } = clients;
  const sale = await clients.create(0, flashSale(saleTerms()));
  const broken = [];
  const stopLoad = startLoad(clients, 'full disk', 10, (error) => broken.push(error));
  onTestFinished(stopLoad);
  async function untilMore(what: string, count: () => number): Promise<void> {
    const before = count();
    await until(`there were more ${what}`, () => expect(count()).toBeGreaterThan(before + 4));
  }

  // An odd number of bytes ends a commit in the middle of a page. With none, the log cannot be written either.
  for (const limit of [() => sizeOf('onrush-data/onrush.db-wal') + 50_001, () => 0]) {
    await untilMore('payments', () => record.payments.length);
    await limitFilesTo(limit());
    await untilMore('calls sent again', () => record.repeats);
    await limitFilesTo(0);
    expect((await buyer().claim(sale)).status).toBe(503);
    const audience = await bodyOf(shop.put('/v1/audiences/members', { buyerIds: ['a'] }), 503);
    expect(audience).toMatchObject({ code: 'unavailable', detail: expect.stringContaining('TMPDIR') });
    await until('a read was answered', async () => expect(await shop.stock(sale)).toMatchObject({ available: 40 }));
    await limitFilesTo('unlimited');
  }
  const logged = sizeOf('onrush.log');
  await untilMore('payments', () => record.payments.length);
  await stopLoad();

  expect([...broken, ...problemsIn(judge(await gatherEvidence(clients, [webhook])))]).toEqual([]);
  expect(sizeOf('onrush.log')).toBeGreaterThan(logged);
});

test('a process whose log cannot be written stays ready, and stops in good order', { timeout: 300_000 }, async () => {
  const { server, shop, anonymous, limitFilesTo } = await startOnSmallDisk();
  await limitFilesTo(0);
  expect(await outcomeOf(shop.post('/v1/campaigns', flashSale()))).toBe('unavailable');
  expect(await shop.list('/v1/campaigns')).toEqual([]);
  expect(await outcomeOf(anonymous.get('/readyz'))).toBe(200);
  expect(await scrape(server)).toMatchObject({
    'onrush_answers_total{operation="createCampaign",outcome="unavailable"}': 1,
    onrush_writes_failing: 1,
  });
  expect(await server.terminate()).toMatchObject({ code: 0 });
});

test('a full disk is named in the log and shows in a metric, until there is room', async () => {
  const server = await startOnrush();
  onTestFinished(server.kill);
  const isFailing = async () => (await scrape(server)).onrush_writes_failing;
  expect(await isFailing()).toBe(0);
  await limitFiles(server, 0);
  await expect.poll(isFailing).toBe(1);
  await expect.poll(server.output).toMatch(/"warn".*The database cannot store changes: .*disk/);
  await limitFiles(server, 'unlimited');
  await expect.poll(isFailing).toBe(0);
});
