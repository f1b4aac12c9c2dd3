import type { Purpose } from '../../../src/database/connections.js';
import { Database, type Transaction } from '../../../src/database/database.js';
import { DatabaseError } from '../../../src/database/database-error.js';
import type { Connection, Driver } from '../../../src/database/driver.js';
import { sqliteDialect } from '../../../src/database/sqlite/dialect.js';
import { type Request, Session } from '../../../src/database/sqlite/session.js';
import type { RowsOf, Statement } from '../../../src/database/statement.js';

function execute(session: Session, request: Request): unknown[][][] {
  const reply = session.run(request);
  if ('fault' in reply) throw new DatabaseError(reply.fault, reply.message);
  return reply.rows;
}

function driverOver(session: Session): Driver {
  const connection: Connection = {
    alive: true,
    run: async (statements) =>
      execute(
        session,
        statements.map(({ sql, params }) => [sql, params]),
      ),
    close: async () => {},
  };
  return {
    dialect: { ...sqliteDialect, clock: '(SELECT now FROM simulated_clock)' },
    poolSizes: { write: 1, wait: 1, snapshot: 1, read: 1, maintenance: 1 },
    idleConnectionMs: 3_600_000,
    connect: async () => connection,
  };
}

/**
 * The product's SQL on a real SQLite, whose clock is a table. It runs in memory and on this thread, one transaction at
 * a time, so neither a disk nor a scheduler decides the order of anything.
 */
export class SimulatedDatabase extends Database {
  readonly #session: Session;
  #now = 0;
  #isAlone = false;
  #open: Transaction | undefined;

  constructor(now: number) {
    const session = new Session({ path: ':memory:', readOnly: false, writes: true, busyTimeoutMs: 0, cacheKib: 8000 });
    super(driverOver(session));
    this.#session = session;
    execute(session, [['CREATE TABLE simulated_clock AS SELECT 0 AS now', []]]);
    this.moveClock(now);
    let lastTurn: Promise<unknown> = Promise.resolve();
    this.guard = (work) => {
      const result = lastTurn.then(work);
      lastTurn = result.catch(() => {});
      return result;
    };
  }

  override now(): number {
    return this.#now;
  }

  /** For work that reads while it has a transaction open. There is one connection, so such reads join the transaction. */
  async alone<Result>(work: () => Promise<Result>): Promise<Result> {
    this.#isAlone = true;
    return work().finally(() => {
      this.#isAlone = false;
    });
  }

  override write<Result>(purpose: Purpose, work: (transaction: Transaction) => Promise<Result>): Promise<Result> {
    if (!this.#isAlone) return super.write(purpose, work);
    return super.write(purpose, (transaction) => {
      this.#open = transaction;
      return work(transaction).finally(() => {
        this.#open = undefined;
      });
    });
  }

  override read<const List extends readonly Statement[]>(statements: List): Promise<RowsOf<List>> {
    return this.#open ? this.#open.run(statements) : super.read(statements);
  }

  moveClock(now: number): void {
    this.#now = now;
    execute(this.#session, [['UPDATE simulated_clock SET now = CAST(? AS INTEGER)', [now]]]);
  }

  override async close(): Promise<void> {
    await super.close();
    this.#session.close();
  }
}
