import { copyFileSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { createFreshDatabase } from '../support/fresh-database.js';
import { startOnrush } from '../support/servers/onrush.js';
import { expectToGoOnSelling } from './go-on-selling.js';

const folder = join(import.meta.dirname, 'stored');
const formats = readdirSync(folder).flatMap((name) => /^(.*)\.db$/.exec(name)?.[1] ?? []);

async function serve(file?: string) {
  const database = await createFreshDatabase();
  if (file) copyFileSync(file, database.url.slice('sqlite:'.length));
  const server = await startOnrush({ databaseUrl: database.url });
  onTestFinished(() => server.kill().then(database.drop));
  return { server, schema: await database.query('SELECT name, sql FROM sqlite_schema ORDER BY name') };
}

describe.each(formats)('the stored database of %s', (format) => {
  const sample = JSON.parse(readFileSync(join(folder, `${format}.json`), 'utf8'));

  test('opens whole, with the tables of a new one, and goes on selling', async () => {
    const [stored, fresh] = await Promise.all([serve(join(folder, `${format}.db`)), serve()]);
    const advice = 'Add a migration. If the format is not released yet, run `npm run store-format` instead';
    expect(stored.schema, advice).toEqual(fresh.schema);
    await expectToGoOnSelling(stored.server, sample);
  });

  test.each([
    ['campaigns', 'kind', 'flash_sale group_buy red_packet'],
    ['campaigns', 'status', 'ended live paused scheduled voided'],
    ['orders', 'state', 'awarded cancelled expired held paid refunded refused settled'],
    ['teams', 'state', 'failed formed open'],
    ['payments', 'outcome', 'paid refund_due'],
    ['refunds', 'state', 'completed due'],
    [
      'refunds',
      'reason',
      'campaign_voided channel_blocked duplicate_payment late_payment order_cancelled order_refused packet_remainder requested team_failed',
    ],
  ])('has %s of every %s', (list, field, values) => {
    expect([...new Set(sample.shown[list].map((entry) => entry[field]))].sort().join(' ')).toBe(values);
  });
});
