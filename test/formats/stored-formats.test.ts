import { copyFileSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { createFreshDatabase } from '../support/fresh-database.js';
import { startOnrush } from '../support/servers/onrush.js';
import { expectToGoOnSelling } from './go-on-selling.js';

const folder = join(import.meta.dirname, 'stored');
const formats = readdirSync(folder).flatMap((name) => /^(.*)\.db$/.exec(name)?.[1] ?? []);

const sampleOf = (format: string) => JSON.parse(readFileSync(join(folder, `${format}.json`), 'utf8'));
const valuesOf = (list: object[], field: string) => [...new Set(list.map((entry) => entry[field]))].sort().join(' ');

async function serve(file?: string) {
  const database = await createFreshDatabase();
  if (file) copyFileSync(file, database.url.slice('sqlite:'.length));
  const server = await startOnrush({ databaseUrl: database.url });
  onTestFinished(() => server.kill().then(database.drop));
  return { server, schema: await database.query('SELECT name, sql FROM sqlite_schema ORDER BY name') };
}

describe.each(formats)('the stored database of %s', (format) => {
  const sample = sampleOf(format);
  const sinceSecond = (value: string) => (format === 'format-1' ? '' : value);

  test('opens whole, with the tables of a new one, and goes on selling', async () => {
    const [stored, fresh] = await Promise.all([serve(join(folder, `${format}.db`)), serve()]);
    const advice = 'Add a migration. If the format is not released yet, run `npm run store-format` instead';
    expect(stored.schema, advice).toEqual(fresh.schema);
    await expectToGoOnSelling(stored.server, sample);
  });

  test.each([
    ['campaigns', 'kind', `${sinceSecond('draw ')}flash_sale group_buy red_packet`],
    ['campaigns', 'status', `${sinceSecond('draft ')}ended live paused scheduled voided`],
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
    expect(valuesOf(sample.shown[list], field)).toBe(values);
  });
});

test('the stored database of format-2 has each kind of record that format 1 lacks, and nothing of the erased buyer', () => {
  const { shown, wholeEvents } = sampleOf('format-2');
  expect(valuesOf(wholeEvents.entries, 'state')).toBe('lost waiting withdrawn won');
  expect(valuesOf(wholeEvents.draws, 'state')).toBe('drawn open');
  expect(valuesOf(wholeEvents.blocks, 'buyerId')).toBe('scalper');
  expect(wholeEvents.report.data).toContainEqual(
    expect.objectContaining({ campaignId: 'list', won: 2, units: 3, charged: 20_000, refunded: 6666 }),
  );
  expect(shown.campaigns.find(({ id }) => id === 'list')).toMatchObject({ limitBy: ['phone'], waves: { length: 2 } });
  for (const list of [shown.orders, shown.payments, wholeEvents.entries])
    expect(valuesOf(list, 'buyerId')).toMatch(/erased-[\da-f]{24}/);
  expect(readFileSync(join(folder, 'format-2.db')).includes('forgotten')).toBe(false);
});
