import { DatabaseSync } from '@photostructure/sqlite';
import mysql from 'mysql2/promise';
import pg from 'pg';

export interface Outcome {
  rows: Record<string, unknown>[];
  changed: number;
}

export type Values = unknown[];

export interface Driver<Connection> {
  engine: 'postgres' | 'mysql' | 'sqlite';
  begin: string;
  acquire(): Promise<Connection>;
  release(connection: Connection): void;
  /** Runs a statement with `?` placeholders, prepared once on each connection. */
  execute(connection: Connection, text: string, values?: Values): Promise<Outcome>;
  /** Begins or ends a transaction. */
  control(connection: Connection, text: string): unknown;
  close(): unknown;
}

// Both drivers' default. On two cores, more connections only lengthen the queue inside the database.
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
    engine: 'postgres',
    begin: 'BEGIN',
    acquire: () => pool.connect(),
    release: (client) => client.release(),
    async execute(client, text, values) {
      const { rows, rowCount } = await client.query({ ...statementOf(text), values });
      return { rows, changed: rowCount ?? 0 };
    },
    control: (client, text) => client.query(text),
    close: () => pool.end(),
  };
}

export function mariadbDriver(url: string): Driver<mysql.PoolConnection> {
  // `trace` would capture a stack for every statement.
  const pool = mysql.createPool({ uri: url, connectionLimit: poolSize, trace: false });
  // The default level locks gaps, and so would make claims wait for each other.
  pool.pool.on('connection', (connection) =>
    connection.query('SET SESSION TRANSACTION ISOLATION LEVEL READ COMMITTED'),
  );
  return {
    engine: 'mysql',
    begin: 'BEGIN',
    acquire: () => pool.getConnection(),
    release: (connection) => connection.release(),
    async execute(connection, text, values) {
      // A prepared statement cannot take a list of rows.
      const [result] = await (Array.isArray(values?.[0])
        ? connection.query<mysql.ResultSetHeader>(text, values)
        : connection.execute<mysql.RowDataPacket[] | mysql.ResultSetHeader>(text, values as string[]));
      return Array.isArray(result) ? { rows: result, changed: 0 } : { rows: [], changed: result.affectedRows };
    },
    control: (connection, text) => connection.query(text),
    close: () => pool.end(),
  };
}

/** One connection, which its users take in turn. */
export function sqliteDriver(path: string): Driver<void> {
  const database = new DatabaseSync(path, { timeout: 5000 });
  database.exec('PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL');
  const statementOf = oncePerText((text) => database.prepare(text));
  const turns: (() => void)[] = [];
  return {
    engine: 'sqlite',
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
    close: () => database.close(),
  };
}
