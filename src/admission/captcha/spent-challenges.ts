import { type FindRows, prepareInsertNew, prepareLookup, type WriteRows } from '../../database/bulk.js';
import type { Database } from '../../database/database.js';
import { deleteOlder } from '../../database/in-slices.js';
import { newId } from '../../database/sortable-ids.js';
import { defineTable, type RowOf } from '../../database/table.js';
import { Batcher } from '../../toolkit/batcher.js';

const table = defineTable('onrush_spent_challenges', {
  id: 'key',
  /** Tells the batch that wrote the row from one that found it there. */
  spender: 'key',
});

type Spending = RowOf<typeof table>;

/** The challenges that have had their answer. They are in the database, as Redis could forget one. */
export class SpentChallenges {
  readonly #insert: WriteRows<Spending>;
  readonly #find: FindRows<Spending>;
  readonly #answers = new Batcher<string, boolean>({
    batchWeight: 1000,
    backlogWeight: 50_000,
    patienceMs: 5000,
    run: async (jobs) => {
      const spender = newId(Date.now());
      // In order, so that two processes cannot deadlock.
      const ids = [...new Set(jobs.map(({ input }) => input))].sort();
      const [, rows] = await this.database.crowd.write('write', ({ commit }) =>
        commit([this.#insert(ids.map((id) => ({ id, spender }))), this.#find(ids.map((id) => [id]))]),
      );
      const fresh = new Set(rows.filter((row) => row.spender === spender).map(({ id }) => id));
      for (const job of jobs) job.resolve(fresh.delete(job.input));
    },
  });

  constructor(readonly database: Database) {
    this.#insert = prepareInsertNew(database.dialect, table);
    this.#find = prepareLookup(database.dialect, table, { by: ['id'] });
  }

  /** True for one caller alone, on whichever process. The id must be a sortable one. */
  spend(id: string): Promise<boolean> {
    return this.#answers.submit(id);
  }

  forgetBefore(time: number, stopping: AbortSignal): Promise<void> {
    return deleteOlder(this.database, table.name, time, stopping);
  }
}
