import { beforeAll, expect, onTestFinished, vi } from 'vitest';
import { callersOf } from '../support/client.js';
import { createFreshDatabase, engine, type FreshDatabase } from '../support/fresh-database.js';
import { type ProcessOptions, startProcess } from '../support/running-onrush.js';
import { launchOnrush } from '../support/servers/onrush.js';
import { buildReleased, released } from './released.js';

/** For a file whose tests run the released version, and several processes one after another. */
export function useReleased(): void {
  vi.setConfig({ testTimeout: 180_000 });
  beforeAll(buildReleased, 300_000);
}

// Each of these lasts until the end of the test that asks for it.

export async function freshDatabase(): Promise<FreshDatabase> {
  const database = await createFreshDatabase();
  onTestFinished(database.drop);
  return database;
}

export function own<Process extends { kill(): unknown }>(process: Process): Process {
  onTestFinished(async () => void (await process.kill()));
  return process;
}

export async function startNew({ url }: { url: string }, options: ProcessOptions = {}) {
  // With the rate limit left alone, the start changes no setting.
  const server = own({ ...(await startProcess(url, { rateLimited: true, ...options })), program: options.program });
  return { server, ...callersOf(server) };
}

export const startOld = (database: { url: string }, options: ProcessOptions = {}) =>
  startNew(database, { ...options, ...released });

/** Does not wait until it is ready. */
export const launchNew = ({ url }: { url: string }, env = {}) =>
  own(launchOnrush(['serve'], { databaseUrl: url, env: { ONRUSH_PORT: '0', ...env } }));

export const refusedFor = (reason: string) => ({ code: 2, stdout: '', stderr: expect.stringContaining(reason) });

export const formatOf = async ({ query }: FreshDatabase) =>
  Number((await query('SELECT max(version) AS format FROM onrush_migrations'))[0].format);

/** Every table, column, constraint and index, as the database itself describes them. */
export async function schemaOf({ query }: FreshDatabase) {
  if (engine === 'sqlite') return query('SELECT name, sql FROM sqlite_schema ORDER BY name');
  if (engine === 'postgres') {
    return query(`
      SELECT concat_ws(' ', table_name, ordinal_position, column_name, data_type, collation_name, is_nullable) AS part
        FROM information_schema.columns WHERE table_schema = 'public'
      UNION SELECT indexdef FROM pg_indexes WHERE schemaname = 'public'
      UNION SELECT concat_ws(' ', conrelid::regclass, conname, pg_get_constraintdef(oid))
        FROM pg_constraint WHERE connamespace = 'public'::regnamespace
      ORDER BY part`);
  }
  const definitions = [];
  for (const row of await query('SHOW TABLES')) {
    const [shown] = await query(`SHOW CREATE TABLE ${Object.values(row)[0]}`);
    definitions.push(String(shown['Create Table']).replace(/ AUTO_INCREMENT=\d+/, ''));
  }
  return definitions;
}
