import { DatabaseSync } from '@photostructure/sqlite';
import mysql from 'mysql2/promise';
import pg from 'pg';

export interface Outcome {
  rows: Record<string, unknown>[];
  changed: number;
}

export interface Driver<Connection> {
  begin: string;
  acquire(): Promise<Connection>;
  release(connection: Connection): void;
  /** Runs a statement with `?` placeholders, prepared once on each connection. */
  execute(connection: Connection, text: string, values?: (string | number)[]): Promise<Outcome>;
  /** Begins or ends a transaction. */
  control(connection: Connection, text: string): unknown;
}

// Both drivers' default. Every claim waits for the same row, so more connections only lengthen its queue.
const poolSize = 10;

function oncePerText<Statement>(prepare: (text: string, index: number) => Statement): (text: string) => Statement {
  const statements = new Map<string, Statement>();
  return (text) => {
    if (!statements.has(text)) statements.set(text, prepare(text, statements.size));
    return statements.get(text) as Statement;
  };
}

export function postgresDriver(url: string): Driver<pg.PoolClient> {
  const pool = new pg.Pool({ connectionString: url, max: poolSize });
  const statementOf = oncePerText((text, index) => {
    let position = 0;
    return { name: `statement_${index}`, text: text.replaceAll('?', () => `$${++position}`) };
  });
  return {
    begin: 'BEGIN',
    acquire: () => pool.connect(),
    release: (client) => client.release(),
    async execute(client, text, values) {
      const { rows, rowCount } = await client.query({ ...statementOf(text), values });
      return { rows, changed: rowCount ?? 0 };
    },
    control: (client, text) => client.query(text),
  };
}

export function mariadbDriver(url: string): Driver<mysql.PoolConnection> {
  // `trace` would capture a stack for every statement.
  const pool = mysql.createPool({ uri: url, connectionLimit: poolSize, trace: false });
  return {
    begin: 'BEGIN',
    acquire: () => pool.getConnection(),
    release: (connection) => connection.release(),
    async execute(connection, text, values) {
      const [result] = await connection.execute<mysql.RowDataPacket[] | mysql.ResultSetHeader>(text, values);
      return Array.isArray(result) ? { rows: result, changed: 0 } : { rows: [], changed: result.affectedRows };
    },
    control: (connection, text) => connection.query(text),
  };
}

/** One connection, which its users take in turn. */
export function sqliteDriver(path: string): Driver<void> {
  const database = new DatabaseSync(path, { timeout: 5000 });
  database.exec('PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL');
  const statementOf = oncePerText((text) => database.prepare(text));
  const turns: (() => void)[] = [];
  return {
    begin: 'BEGIN IMMEDIATE',
    acquire: () =>
      new Promise((resolve) => {
        if (turns.push(resolve) === 1) resolve();
      }),
    release() {
      turns.shift();
      turns[0]?.();
    },
    execute: async (_, text, values = []) =>
      text.startsWith('SELECT')
        ? { rows: statementOf(text).all(...values), changed: 0 }
        : { rows: [], changed: Number(statementOf(text).run(...values).changes) },
    control: (_, text) => statementOf(text).run(),
  };
}
