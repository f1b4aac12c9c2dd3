// Writes the stored database of the current format, and what the API showed of it. Once a format is released, its
// files never change.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from '@photostructure/sqlite';
import { callersOf } from '../support/client.js';
import { runOnrush, startOnrush } from '../support/servers/onrush.js';
import { createTemporaryFolder } from '../support/servers/temporary-folder.js';
import { fillSampleShop, readSampleShop } from './sample-shop.js';
import { fillWholeEvents, readWholeEvents } from './whole-events.js';

const { path: dataDir, remove } = createTemporaryFolder('sample');
const path = join(dataDir, 'onrush.db');

const first = await startOnrush({ dataDir });
const credentials = await fillSampleShop(first, { url: `sqlite:${path}` });
await fillWholeEvents(callersOf(first).shop);
await first.terminate();

// The API sets no deadline more than a year ahead, and takes days to give a delivery up.
const database = new DatabaseSync(path);
const century = 100 * 365 * 86_400_000;
for (const table of ['onrush_orders', 'onrush_teams']) {
  database.exec(
    `UPDATE ${table} SET expires_at = expires_at + ${century}, due_at = due_at + ${century} WHERE due_at IS NOT NULL`,
  );
}
database.exec("UPDATE onrush_deliveries SET state = 'dead', due_at = NULL WHERE rowid = 1");
const { format } = database.prepare('SELECT max(version) AS format FROM onrush_migrations').get();
database.close();

const second = await startOnrush({ dataDir });
const shown = await readSampleShop(callersOf(second).shop);
const wholeEvents = await readWholeEvents(callersOf(second).shop);
await second.terminate();

const stored = join(import.meta.dirname, 'stored', `format-${format}`);
const backup = await runOnrush(['backup', '--overwrite', `${stored}.db`], { dataDir });
assert.equal(backup.code, 0, backup.output);
writeFileSync(`${stored}.json`, `${JSON.stringify({ ...credentials, shown, wholeEvents })}\n`);
await remove();
console.log(`Wrote ${stored}.db and ${stored}.json`);
