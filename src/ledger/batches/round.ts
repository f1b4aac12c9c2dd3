import type { Run } from '../../database/database.js';
import type { Statement } from '../../database/statement.js';

/** The reads that wait for the next round trip, each with what to do with its rows. */
export class Round {
  readonly #statements: Statement[] = [];
  readonly #takers: ((rows: never[]) => void)[] = [];

  /** `copies` gets a copy of each record as it was read. */
  constructor(readonly copies: Map<object, object> | undefined) {}

  get isEmpty(): boolean {
    return this.#statements.length === 0;
  }

  read<Row>(statement: Statement<Row>, take: (rows: Row[]) => void): void {
    this.#statements.push(statement);
    this.#takers.push(take);
  }

  /** Rows are handed over in the order in which the reads were added. */
  async send(run: Run): Promise<void> {
    const takers = this.#takers.splice(0);
    const results = await run(this.#statements.splice(0));
    for (const [place, rows] of results.entries()) {
      if (this.copies) for (const row of rows) if (row instanceof Object) this.copies.set(row, { ...row });
      takers[place]?.(rows as never[]);
    }
  }
}
