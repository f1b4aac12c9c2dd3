// The test plays a later version, whose format has a new column and index on the orders.
import { expect, test, vi } from 'vitest';
import { Superseded } from '../../dist/database/fence.js';
import { currentFormat } from '../../dist/database/migrate.js';
import { applyMigration } from '../../dist/database/migrations/migration.js';
import { statement } from '../../dist/database/statement.js';
import { engine } from '../support/fresh-database.js';
import { openAsOnrush } from '../support/open-database.js';
import { startSales } from './traffic.js';
import { freshDatabase, startNew } from './versions.js';

vi.setConfig({ testTimeout: 180_000 });

const steps = ({ types }) => [
  { doing: 'adding', sql: [`ALTER TABLE onrush_orders ADD wave ${types.integer}`], makes: 'onrush_orders.wave' },
  {
    doing: 'filling',
    sql: 'UPDATE onrush_orders SET wave = 1 WHERE id > ? AND id <= ?',
    over: ['onrush_orders', 'id'],
  },
  { doing: 'indexing', sql: ['CREATE INDEX by_wave ON onrush_orders (wave)'], makes: 'onrush_orders.by_wave' },
];

const open = ({ url }) => openAsOnrush({ url }, { readOnly: false });

const upgrade = (database, stepsLeft?: number) =>
  database.write('maintenance', async ({ run, commit }) => {
    await applyMigration(run, database.dialect, { format: currentFormat + 1, steps, stepsLeft }, () => {});
    await commit([]);
  });

test.each([1, 2])('%i processes in mid-sale store nothing once it has begun, and end', async (processes) => {
  const database = await freshDatabase();
  const { server } = await startNew(database, { env: { ONRUSH_PROCESSES: `${processes}` } });
  await expect.poll(server.output).toContain('Onrush is listening');
  const sales = await startSales(server);
  const later = await open(database);
  await upgrade(later).finally(() => later.close());

  expect(await server.exited).toMatchObject({ code: 2, stderr: expect.stringContaining('onrush: A newer Onrush') });
  const answers = await sales.stop();
  expect(answers.filter(({ status }) => ![201, 503, undefined].includes(status))).toEqual([]);
  const stored = await database.query('SELECT id, wave FROM onrush_orders');
  const told = answers.flatMap(({ order }) => (order ? `${order.id} 1` : []));
  expect(stored.map(({ id, wave }) => `${id} ${wave}`).sort()).toEqual(told.sort());
});

test('a change of any other table is stopped too, on a connection that has made it before', async () => {
  const database = await open(await freshDatabase());
  const change = () => database.query('write', statement('UPDATE onrush_settings SET version = version + 1'));
  try {
    await change();
    await upgrade(database);
    await expect(change()).rejects.toThrow(Superseded);
  } finally {
    await database.close();
  }
});

if (engine === 'mysql')
  test('a step that has added a column or an index can be run again', async () => {
    const database = await open(await freshDatabase());
    try {
      await upgrade(database);
      await expect(upgrade(database, 4)).resolves.toBeUndefined();
    } finally {
      await database.close();
    }
  });
