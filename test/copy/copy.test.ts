import { beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { scratchFolder } from '../cli/scratch.js';
import { expectToGoOnSelling } from '../formats/go-on-selling.js';
import { fillSampleShop, readSampleShop } from '../formats/sample-shop.js';
import { fillWholeEvents, readWholeEvents } from '../formats/whole-events.js';
import { flashSale } from '../support/campaigns.js';
import { bodyOf, callersOf } from '../support/client.js';
import { claimsOf } from '../support/entries.js';
import { createFreshDatabase, createSqliteFile, engine, type FreshDatabase } from '../support/fresh-database.js';
import { runOnrush, startOnrush } from '../support/servers/onrush.js';

// Each test runs several processes to their end, one after another.
vi.setConfig({ testTimeout: 240_000, hookTimeout: 240_000 });

const source = createSqliteFile();
let sample: Parameters<typeof expectToGoOnSelling>[1];

beforeAll(async () => {
  const server = await startOnrush({ databaseUrl: source.url });
  const { shop } = callersOf(server);
  const credentials = await fillSampleShop(server, source);
  await fillWholeEvents(shop);
  // Several pages of rows under a key of two columns, and rows that fill a page by their size.
  const buyerIds = Array.from({ length: 4500 }, (_, place) => place);
  for (const id of ['a', 'b']) await bodyOf(shop.put(`/v1/audiences/${id}`, { buyerIds }));
  const claims = claimsOf(300).map((claim, place) => ({ ...claim, metadata: { note: `${place}`.padEnd(4000, '.') } }));
  await shop.winInBulk(await shop.create(flashSale({ stock: 300 })), claims);
  sample = { ...credentials, shown: await readSampleShop(shop), wholeEvents: await readWholeEvents(shop) };
  await server.terminate();
  return source.drop;
});

async function fresh(create: () => FreshDatabase | Promise<FreshDatabase> = createFreshDatabase) {
  const database = await create();
  onTestFinished(database.drop);
  return database;
}

async function serve({ url }) {
  const server = await startOnrush({ databaseUrl: url });
  onTestFinished(async () => void (await server.kill()));
  return server;
}

const copy = (from, to, ...flags) => runOnrush(['copy', '--from', from.url, '--to', to.url, ...flags]);
const refused = (reason: string) => ({ code: 2, stdout: '', stderr: expect.stringContaining(reason) });

async function copyOf(from, create?: () => FreshDatabase) {
  const target = await fresh(create);
  const { code, output } = await copy(from, target);
  expect(code, output).toBe(0);
  return target;
}

/** Goes by SQLite's own list of tables, not by the definitions that the copy follows. */
async function contentsOf({ query }: FreshDatabase) {
  const contents = {};
  for (const { name } of await query("SELECT name FROM sqlite_schema WHERE type = 'table'")) {
    if (/^onrush_(migrations|nodes|locks)$/.test(name as string)) continue;
    contents[name as string] = (await query(`SELECT * FROM ${name}`)).map((row) => JSON.stringify(row)).sort();
  }
  return contents;
}

test('every cell survives the way there and back, and the copy goes on selling', async () => {
  const there = await copyOf(source);
  expect(await contentsOf(await copyOf(there, createSqliteFile))).toEqual(await contentsOf(source));
  await expectToGoOnSelling(await serve(there), sample);
});

test('a copy that fails leaves a target that cannot be served, and can be run again', async () => {
  const target = await fresh();
  await (await serve(target)).terminate();
  await target.query('ALTER TABLE onrush_sessions RENAME COLUMN operator_id TO renamed');
  expect(await copy(source, target)).toMatchObject(refused('The copy failed'));
  const serving = await runOnrush(['serve', '--port', '0'], { databaseUrl: target.url });
  expect(serving).toMatchObject(refused('A copy into it has not finished'));

  await target.query('ALTER TABLE onrush_sessions RENAME COLUMN renamed TO operator_id');
  expect(await copy(source, target)).toMatchObject({ code: 0 });
  await serve(target);
});

// What follows is the same for every database.
if (engine === 'sqlite') {
  test('a database that is being served is neither source nor target, and one that was only started is empty', async () => {
    const database = await fresh();
    const server = await serve(database);
    await expect.poll(() => callersOf(server).shop.list('/v1/nodes')).toHaveLength(1);
    expect(await runOnrush(['operators', 'link'], { databaseUrl: database.url })).toMatchObject({ code: 0 });
    const other = await fresh(createSqliteFile);
    expect(await copy(database, other)).toMatchObject(refused(`source is being served by ${new URL(server.url).host}`));
    expect(await copy(source, database)).toMatchObject(refused('target is being served'));

    await server.terminate();
    const { code, stdout } = await copy(source, database, '--json');
    expect(code).toBe(0);
    expect(JSON.parse(stdout)).toMatchObject({
      rows: { onrush_orders: sample.shown.orders.length },
      audit: { ok: true },
    });

    expect(await copy(source, database)).toMatchObject(refused('The target holds data, in onrush_campaigns'));
    expect(await runOnrush(['audit'], { databaseUrl: database.url })).toMatchObject({ code: 0 });
  });

  test.each([
    ['loses a row', 'DELETE FROM onrush_request_keys', 'onrush_request_keys has 2 rows in the source and 0'],
    ['changes a count', 'UPDATE onrush_items SET held = 0', "The target's audit differs"],
  ])('a target that %s fails the verification', async (_, damage, reason) => {
    const target = await fresh();
    await (await serve(target)).terminate();
    await target.query(`CREATE TRIGGER damage AFTER INSERT ON onrush_keys BEGIN ${damage}; END`);
    expect(await copy(source, target)).toMatchObject(refused(reason));
    expect(await runOnrush(['audit'], { databaseUrl: target.url })).toMatchObject(refused('has not finished'));

    await target.query('DROP TRIGGER damage');
    expect(await copy(source, target)).toMatchObject({ code: 0 });
  });

  test("a problem of the source's own is copied and named, with exit code 1", async () => {
    const damaged = await copyOf(source);
    await damaged.query("UPDATE onrush_items SET held = 0 WHERE campaign_id = 'sale'");
    expect(await copy(damaged, await fresh())).toMatchObject({
      code: 1,
      stdout: expect.stringContaining('stock: campaign sale'),
    });
  });

  test('a wrong address is named, and its password is not', async () => {
    const finished = await copy(source, { url: 'oracle://shop:hunter2@localhost/shop' });
    expect(finished).toMatchObject(refused('--to must be'));
    expect(finished.output).not.toContain('hunter2');
    expect(await copy({ url: `sqlite:${scratchFolder()}/misspelt.db` }, source)).toMatchObject(refused('(--from)'));
  });
}
