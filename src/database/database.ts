import { Pool, TimeoutError } from 'tarn';
import { DatabaseError } from './database-error.js';
import type { Dialect } from './dialect.js';
import { type Connection, type Driver, type Purpose, timeouts } from './driver.js';
import { type RowsOf, type Statement, statement } from './statement.js';

export type Run = <const List extends readonly Statement[]>(statements: List) => Promise<RowsOf<List>>;

/** Each call is one round trip: BEGIN travels with the first statements, and COMMIT with the last. */
export interface Transaction {
  run: Run;
  commit: Run;
}

const commit = statement('COMMIT');
const rollback = statement('ROLLBACK');

export class Database {
  readonly dialect: Dialect;
  readonly #driver: Driver;
  readonly #pools = new Map<Purpose, Pool<Connection>>();

  constructor(driver: Driver) {
    this.dialect = driver.dialect;
    this.#driver = driver;
  }

  /** One statement, in a transaction of its own. */
  async query<Row>(purpose: Purpose, only: Statement<Row>): Promise<Row[]> {
    const { send, release } = await this.#borrow(purpose);
    try {
      return (await send([only]))[0];
    } finally {
      release();
    }
  }

  /** Statements that all see the same committed state. */
  read<const List extends readonly Statement[]>(statements: List): Promise<RowsOf<List>> {
    return this.snapshot('read', (transaction) => transaction.commit(statements));
  }

  snapshot<Result>(purpose: Purpose, work: (transaction: Transaction) => Promise<Result>): Promise<Result> {
    return this.#transact(purpose, this.dialect.beginSnapshot, work);
  }

  /** Read committed. Rolls back unless `work` commits. */
  write<Result>(purpose: Purpose, work: (transaction: Transaction) => Promise<Result>): Promise<Result> {
    return this.#transact(purpose, this.dialect.beginWrite, work);
  }

  async close(): Promise<void> {
    await Promise.all([...this.#pools.values()].map((pool) => pool.destroy()));
  }

  async #transact<Result>(purpose: Purpose, begin: string, work: (transaction: Transaction) => Promise<Result>) {
    const { connection, send, release } = await this.#borrow(purpose);
    let open = false;
    const run = async (statements: readonly Statement[]): Promise<unknown[]> => {
      if (open) return send(statements);
      open = true;
      return (await send([statement(begin), ...statements])).slice(1);
    };
    const runAndCommit = async (statements: readonly Statement[]): Promise<unknown[]> => {
      const results = await run([...statements, commit]);
      open = false;
      return results.slice(0, -1);
    };
    try {
      return await work({ run: run as Run, commit: runAndCommit as Run });
    } finally {
      if (open) {
        // Nobody needs to wait for a rollback. If it fails, closing the connection has the same effect.
        send([rollback])
          .catch(() => connection.close())
          .finally(release);
      } else release();
    }
  }

  async #borrow(purpose: Purpose): Promise<{ connection: Connection; send: Run; release: () => void }> {
    const pool = this.#poolFor(purpose);
    const connection = await pool.acquire().promise.catch((error: Error) => {
      if (error instanceof TimeoutError) throw new DatabaseError('locked', 'No database connection came free in time');
      throw error instanceof DatabaseError ? error : new DatabaseError('unavailable', error.message);
    });
    const patienceMs = patienceFor(purpose);
    const send = async (statements: readonly Statement[]): Promise<unknown[]> => {
      const deadline = setTimeout(() => connection.close(), patienceMs);
      try {
        const results = await connection.run(statements);
        return statements.map(({ decode }, place) => (decode ? (results[place] ?? []).map(decode) : []));
      } finally {
        clearTimeout(deadline);
      }
    };
    return { connection, send: send as Run, release: () => pool.release(connection) };
  }

  #poolFor(purpose: Purpose): Pool<Connection> {
    let pool = this.#pools.get(purpose);
    if (!pool) {
      pool = new Pool<Connection>({
        create: () => this.#driver.connect(purpose),
        validate: (connection) => connection.alive,
        destroy: (connection) => connection.close(),
        min: 0,
        max: this.#driver.poolSizes[purpose],
        acquireTimeoutMillis: patienceFor(purpose),
        idleTimeoutMillis: this.#driver.idleConnectionMs,
        propagateCreateError: true,
        createRetryIntervalMillis: 1,
      });
      this.#pools.set(purpose, pool);
    }
    return pool;
  }
}

const patienceFor = (purpose: Purpose): number =>
  purpose === 'maintenance' ? timeouts.maintenanceMs : timeouts.roundTripMs;
