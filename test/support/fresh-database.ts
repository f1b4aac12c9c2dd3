import { inject, test } from 'vitest';
import { createDatabase, dropDatabase, queryOnce, withSqlite } from './servers/databases.js';
import { createTemporaryFolder } from './servers/temporary-folder.js';

export const engine = inject('engine') ?? 'sqlite';

export interface FreshDatabase {
  url: string;
  /** Runs one statement behind Onrush's back, and gives its rows. */
  query(sql: string): Promise<Record<string, unknown>[]>;
  drop(): Promise<void>;
}

export function createSqliteFile(): FreshDatabase {
  const folder = createTemporaryFolder('sqlite');
  const path = `${folder.path}/onrush.db`;
  return {
    url: `sqlite:${path}`,
    query: async (sql) => withSqlite(path, (file) => file.prepare(sql).all()),
    drop: folder.remove,
  };
}

/** An empty database of the current project's engine. */
export async function createFreshDatabase(): Promise<FreshDatabase> {
  if (engine === 'sqlite') return createSqliteFile();
  const serverUrl = inject('databaseServerUrl') as string;
  const url = await createDatabase(serverUrl);
  return { url, query: (sql) => queryOnce(url, sql), drop: () => dropDatabase(serverUrl, url) };
}

/** A test with an empty `database` to itself. */
export const testWithDatabase = test.extend({
  async database({ task: _ }, use) {
    const database = await createFreshDatabase();
    await use(database);
    await database.drop();
  },
});
