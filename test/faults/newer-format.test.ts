import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { flashSale } from '../support/campaigns.js';
import { engine } from '../support/fresh-database.js';
import { runOnrush } from '../support/servers/onrush.js';
import { test } from './own-database.js';

async function contentsOf({ url, query }) {
  if (engine === 'sqlite') return readFileSync(url.slice('sqlite:'.length), 'base64');
  const schema = engine === 'postgres' ? 'current_schema()' : 'DATABASE()';
  const tables = await query(`SELECT table_name AS name FROM information_schema.tables WHERE table_schema = ${schema}`);
  const contents = {};
  for (const { name } of tables) contents[name] = await query(`SELECT * FROM ${name}`);
  return contents;
}

test('a database of a newer format is refused by serve and audit, and left untouched', async ({ start, database }) => {
  const { server, shop, buyer } = await start();
  await buyer().win(await shop.create(flashSale()));
  await server.terminate();
  // The newer format differs in ways that this version's set-up would undo.
  if (engine === 'sqlite') await database.query('PRAGMA journal_mode = DELETE');
  await database.query('DROP TABLE onrush_settings');
  await database.query('INSERT INTO onrush_migrations (version, applied_at) VALUES (999, 0)');
  const before = await contentsOf(database);

  for (const command of ['serve', 'audit']) {
    const finished = await runOnrush([command], { databaseUrl: database.url, env: { ONRUSH_PORT: '0' } });
    expect(finished).toMatchObject({ code: 2, stdout: '', stderr: expect.stringContaining('newer Onrush') });
  }
  expect(await contentsOf(database)).toEqual(before);
});
