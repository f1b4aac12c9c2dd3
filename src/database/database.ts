import { Pool, TimeoutError } from 'tarn';
import type { Connections, Purpose, Run, Transaction } from './connections.js';
import { crowdShareOf } from './crowd-share.js';
import { DatabaseError, DatabaseSilent, faultOf } from './database-error.js';
import { type Dialect, selectClock } from './dialect.js';
import { type Connection, type Driver, timeouts } from './driver.js';
import { type RowsOf, type Statement, statement } from './statement.js';

export type { Connections, Run, Transaction };

/** Stands around each query and transaction, and may fail it without running it. */
export type Guard = <Result>(work: () => Promise<Result>) => Promise<Result>;

/** Each process writes its heartbeat more often than this. */
const writeFaultMs = 5000;

const commit = statement('COMMIT');
const rollback = statement('ROLLBACK');

export class Database implements Connections {
  readonly dialect: Dialect;
  guard: Guard = (work) => work();
  /** For the work of buyers and strangers. Whoever calls it must bound how many calls wait. */
  readonly crowd: Connections;
  readonly #driver: Driver;
  readonly #pools = new Map<Purpose, Pool<Connection>>();
  #clockOffsetMs = 0;
  #closed = false;
  #lastWriteFault: { message: string; atMs: number } | undefined;

  constructor(driver: Driver) {
    this.dialect = driver.dialect;
    this.#driver = driver;
    this.crowd = crowdShareOf(this, driver.poolSizes);
  }

  /** Why a write has lately failed by the database's fault. A success says nothing, as it may have stored nothing. */
  get writeFault(): string | undefined {
    const last = this.#lastWriteFault;
    return last && performance.now() < last.atMs + writeFaultMs ? last.message : undefined;
  }

  /** The database's time, estimated with no I/O. It is off by one round trip at most. */
  now(): number {
    return Date.now() + this.#clockOffsetMs;
  }

  /** Passes the guard by, and corrects `now` if the database's clock shows it to be wrong. */
  async ping(): Promise<void> {
    const sentAt = Date.now();
    const [now = 0] = await this.#query('snapshot', selectClock(this.dialect));
    this.#clockOffsetMs = Math.min(Math.max(this.#clockOffsetMs, now - Date.now()), now - sentAt);
  }

  query<Row>(purpose: Purpose, only: Statement<Row>): Promise<Row[]> {
    return this.guard(() => this.#query(purpose, only));
  }

  read<const List extends readonly Statement[]>(statements: List): Promise<RowsOf<List>> {
    return this.snapshot('read', (transaction) => transaction.commit(statements));
  }

  snapshot<Result>(purpose: Purpose, work: (transaction: Transaction) => Promise<Result>): Promise<Result> {
    return this.guard(() => this.#transact(purpose, this.dialect.beginSnapshot, work));
  }

  write<Result>(purpose: Purpose, work: (transaction: Transaction) => Promise<Result>): Promise<Result> {
    return this.guard(() => this.#transact(purpose, this.dialect.beginWrite, work));
  }

  async close(): Promise<void> {
    this.#closed = true;
    await Promise.all([...this.#pools.values()].map((pool) => pool.destroy()));
  }

  async #query<Row>(purpose: Purpose, only: Statement<Row>): Promise<Row[]> {
    const { send, release } = await this.#borrow(purpose);
    try {
      return (await send([only]))[0];
    } finally {
      release();
    }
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
    // A closed pool would keep the caller, and the process, waiting for its time-out.
    if (this.#closed) throw new DatabaseError('unavailable', 'The process is stopping');
    const pool = this.#poolFor(purpose);
    const askedAtMs = performance.now();
    const connection = await pool.acquire().promise.catch((error: Error) => {
      if (error instanceof TimeoutError) throw new DatabaseError('locked', 'No database connection came free in time');
      if (performance.now() - askedAtMs > timeouts.connectMs / 2) throw new DatabaseSilent();
      throw error instanceof DatabaseError ? error : new DatabaseError('unavailable', error.message);
    });
    const patienceMs = patienceFor(purpose);
    const send = async (statements: readonly Statement[]): Promise<unknown[]> => {
      let silent = false;
      const deadline = setTimeout(() => {
        // A list may be slow by itself.
        silent = purpose !== 'read';
        void connection.close();
      }, patienceMs);
      try {
        const results = await connection.run(statements);
        return statements.map(({ decode }, place) => (decode ? (results[place] ?? []).map(decode) : []));
      } catch (error) {
        // A rollback follows a failure, and would hide its cause.
        if (purpose === 'write' && faultOf(error) === 'unavailable' && statements[0] !== rollback)
          this.#lastWriteFault = { message: (error as Error).message, atMs: performance.now() };
        throw silent ? new DatabaseSilent() : error;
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
