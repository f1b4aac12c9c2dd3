/**
 * Keeps a process from writing to a database that a later version has taken over, however long the process was frozen.
 *
 * Each format has an empty table that is named for it. Every change reads that table first, in the same round trip, and
 * so holds a shared lock on it until the commit. A migration begins by dropping the table. That waits for the changes
 * in flight, and fails all later ones.
 */

import type { Purpose } from './connections.js';
import { Database, type Run, type Transaction } from './database.js';
import { DatabaseError } from './database-error.js';
import type { Driver } from './driver.js';
import { type Statement, statement } from './statement.js';

export const fenceOf = (format: number): string => `onrush_format_${format}`;

export class Superseded extends DatabaseError {
  constructor(cause: Error) {
    super('unavailable', `A newer Onrush has taken the database over (${cause.message}). Upgrade this one.`);
  }
}

/** Maintenance is kept apart from a migration by the migration's lock. */
const isFenced = (purpose: Purpose): boolean => purpose === 'write' || purpose === 'wait';

export class FencedDatabase extends Database {
  readonly #fence: string;
  readonly #passFence: Statement;

  constructor(driver: Driver, format: number) {
    super(driver);
    this.#fence = fenceOf(format);
    this.#passFence = statement(`SELECT 1 FROM ${this.#fence}`);
  }

  override async query<Row>(purpose: Purpose, only: Statement<Row>): Promise<Row[]> {
    if (!isFenced(purpose)) return super.query(purpose, only);
    return (await this.write(purpose, ({ commit }) => commit([only])))[0];
  }

  override write<Result>(purpose: Purpose, work: (transaction: Transaction) => Promise<Result>): Promise<Result> {
    let passed = !isFenced(purpose);
    const fenced = (send: Run) => (statements: readonly Statement[]) => {
      if (passed) return send(statements);
      passed = true;
      return send([this.#passFence, ...statements]).then((results) => results.slice(1), this.#explain);
    };
    return super.write(purpose, ({ run, commit }) => work({ run: fenced(run) as Run, commit: fenced(commit) as Run }));
  }

  readonly #explain = (error: Error): never => {
    throw error.message.includes(this.#fence) ? new Superseded(error) : error;
  };
}
