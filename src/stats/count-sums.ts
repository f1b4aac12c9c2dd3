import { randomInt } from 'node:crypto';
import { type FindRows, prepareInsertNew, prepareLookup, type WriteRows } from '../database/bulk.js';
import type { Database } from '../database/database.js';
import { deleteInSlices } from '../database/in-slices.js';
import { timeOfId } from '../database/sortable-ids.js';
import { statement } from '../database/statement.js';
import { type AsLoaded, prepareStoreChanges, rememberAsLoaded, type StoreChanges } from '../database/store-changes.js';
import { select, selectText } from '../database/table.js';
import {
  added,
  allTime,
  fineSumsKeptMs,
  lastingStep,
  looseCounts,
  type Sum,
  startOfStep,
  steps,
  sums,
} from './tables.js';

/** A small campaign never has this many loose rows, and so costs one insert for each second in which it was claimed. */
const worthAddingUp = 60;

const campaignsAtOnce = 20;
const rowsAtOnce = 200;

const by = ['campaignId', 'stepSeconds', 'startsAt'] as const;

const keyOf = ({ stepSeconds, startsAt }: Sum): string => `${stepSeconds} ${startsAt}`;

function emptySum(campaignId: string, stepSeconds: number, time: number): Sum {
  const startsAt = startOfStep(time, stepSeconds);
  const lasts = stepSeconds === allTime || stepSeconds >= lastingStep;
  return { campaignId, stepSeconds, startsAt, counts: {}, discardAt: lasts ? null : startsAt + fineSumsKeptMs };
}

/** Adds loose counts up, so that a curve is read from no more rows than it has points, however long the sale. */
export class CountSums {
  readonly #open: WriteRows<Sum>;
  readonly #lock: FindRows<Sum>;
  readonly #find: FindRows<Sum>;
  readonly #store: StoreChanges<Sum>;

  constructor(readonly database: Database) {
    const { dialect } = database;
    this.#open = prepareInsertNew(dialect, sums);
    this.#lock = prepareLookup(dialect, sums, { by, lock: 'wait' });
    this.#find = prepareLookup(dialect, sums, { by });
    this.#store = prepareStoreChanges(dialect, sums, by);
  }

  /** Looks at a few of the campaigns, chosen by chance, so that the work is bounded however many are on sale. */
  async addUpSome(campaignIds: string[]): Promise<void> {
    if (campaignIds.length === 0) return;
    const first = randomInt(campaignIds.length);
    const chosen = [...campaignIds.slice(first), ...campaignIds.slice(0, first)].slice(0, campaignsAtOnce);
    const { sql, param } = this.database.dialect.among(chosen);
    const crowded = `SELECT campaign_id FROM ${looseCounts.name} WHERE campaign_id ${sql} GROUP BY campaign_id HAVING count(*) >= ${worthAddingUp}`;
    for (const id of await this.database.query('snapshot', selectText(crowded, param))) await this.#addUp(id);
  }

  async discardOld(stopping: AbortSignal): Promise<void> {
    const where = { sql: 'discard_at <= ?', params: [this.database.now()] };
    await deleteInSlices(this.database, { table: sums.name, where, by: 'discard_at' }, stopping);
  }

  /** The sum over all time is the lock on all of a campaign's sums. No claim waits for it. */
  #addUp(campaignId: string): Promise<void> {
    return this.database.write('write', async ({ run, commit }) => {
      const [, , loose] = await run([
        this.#open([emptySum(campaignId, allTime, 0)]),
        this.#lock([[campaignId, allTime, 0]]),
        select(looseCounts, `WHERE campaign_id = ? ORDER BY id LIMIT ${rowsAtOnce}`, campaignId),
      ]);
      if (loose.length === 0) return;

      const changed = new Map<string, Sum>();
      for (const { id, counts } of loose) {
        for (const step of [allTime, ...steps]) {
          const sum = emptySum(campaignId, step, timeOfId(id));
          changed.set(keyOf(sum), { ...sum, counts: added(changed.get(keyOf(sum))?.counts, counts) });
        }
      }
      const [stored] = await run([this.#find([...changed.values()].map((sum) => by.map((field) => sum[field])))]);
      const asLoaded: AsLoaded = new Map();
      for (const sum of stored) {
        rememberAsLoaded(asLoaded, sums, sum);
        sum.counts = added(sum.counts, (changed.get(keyOf(sum)) as Sum).counts);
        changed.set(keyOf(sum), sum);
      }
      const { sql, param } = this.database.dialect.among(loose.map(({ id }) => id));
      await commit([
        ...this.#store(changed.values(), asLoaded),
        statement(`DELETE FROM ${looseCounts.name} WHERE campaign_id = ? AND id ${sql}`, campaignId, param),
      ]);
    });
  }
}
