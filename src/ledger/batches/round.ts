import type { Run } from '../../database/database.js';
import type { Statement } from '../../database/statement.js';

/** The reads of one round trip, each with what to do with its rows. */
export class Round {
  readonly #statements: Statement[] = [];
  readonly #takers: ((rows: never[]) => void)[] = [];

  get isEmpty(): boolean {
    return this.#statements.length === 0;
  }

  read<Row>(statement: Statement<Row>, take: (rows: Row[]) => void): void {
    this.#statements.push(statement);
    this.#takers.push(take);
  }

  /** Rows are handed over in the order in which the reads were added. */
  async send(run: Run): Promise<void> {
    const results = await run(this.#statements);
    for (const [place, take] of this.#takers.entries()) take(results[place] as never[]);
  }
}
