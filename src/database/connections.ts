import type { RowsOf, Statement } from './statement.js';

/**
 * Each purpose has its own connections, so that none can starve another. The crowd has only a share of them.
 * - `write`: batches, and other short transactions.
 * - `wait`: batches that queue for a row lock held elsewhere.
 * - `snapshot`: the ledger's lock-free reads.
 * - `read`: lists and single resources.
 * - `maintenance`: migrations and audits, which may take minutes.
 */
export type Purpose = 'write' | 'wait' | 'snapshot' | 'read' | 'maintenance';

export type Run = <const List extends readonly Statement[]>(statements: List) => Promise<RowsOf<List>>;

/** Each call is one round trip: BEGIN travels with the first statements, and COMMIT with the last. */
export interface Transaction {
  run: Run;
  commit: Run;
}

/** The ways to use a database. Each call has one connection until it ends. */
export interface Connections {
  /** One statement, in a transaction of its own. */
  query<Row>(purpose: Purpose, only: Statement<Row>): Promise<Row[]>;
  /** Statements that all see the same committed state. */
  read: Run;
  snapshot<Result>(purpose: Purpose, work: (transaction: Transaction) => Promise<Result>): Promise<Result>;
  /** Read committed. Rolls back unless `work` commits. */
  write<Result>(purpose: Purpose, work: (transaction: Transaction) => Promise<Result>): Promise<Result>;
}
