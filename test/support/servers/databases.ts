import { randomBytes } from 'node:crypto';
import { DatabaseSync } from '@photostructure/sqlite';
import mysql from 'mysql2/promise';
import pg from 'pg';

const connectTimeoutMs = 5000;

const isPostgres = (url: string) => url.startsWith('postgres');

/** Runs one statement on a connection of its own, given a `postgres://` or `mysql://` URL, and gives its rows. */
export async function queryOnce<Row = Record<string, unknown>>(url: string, sql: string): Promise<Row[]> {
  if (isPostgres(url)) {
    const client = new pg.Client({ connectionString: url, connectionTimeoutMillis: connectTimeoutMs });
    // A lost connection also rejects the call that is waiting on it.
    client.on('error', () => {});
    await client.connect();
    try {
      return (await client.query(sql)).rows;
    } finally {
      await client.end();
    }
  }
  const connection = await mysql.createConnection({
    uri: url,
    connectTimeout: connectTimeoutMs,
    allowPublicKeyRetrieval: true,
  });
  try {
    return (await connection.query(sql))[0] as Row[];
  } finally {
    await connection.end();
  }
}

/** Opens a SQLite file for as long as `use` runs. */
export function withSqlite<Result>(path: string, use: (file: InstanceType<typeof DatabaseSync>) => Result): Result {
  const file = new DatabaseSync(path, { timeout: 10_000 });
  try {
    return use(file);
  } finally {
    file.close();
  }
}

/** Makes an empty database on the server and gives its URL. */
export async function createDatabase(serverUrl: string): Promise<string> {
  const name = `onrush_${randomBytes(8).toString('hex')}`;
  await queryOnce(serverUrl, `CREATE DATABASE ${name}`);
  return new URL(`/${name}`, serverUrl).href;
}

export async function dropDatabase(serverUrl: string, databaseUrl: string): Promise<void> {
  const name = new URL(databaseUrl).pathname.slice(1);
  await queryOnce(serverUrl, `DROP DATABASE ${name}${isPostgres(serverUrl) ? ' WITH (FORCE)' : ''}`);
}
