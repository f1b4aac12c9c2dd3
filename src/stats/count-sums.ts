import { randomInt } from 'node:crypto';
import { prepareInsertNew, prepareLookup } from '../database/bulk.js';
import type { Database } from '../database/database.js';
import { deleteInSlices } from '../database/in-slices.js';
import { timeOfId } from '../database/sortable-ids.js';
import { statement } from '../database/statement.js';
import { type AsLoaded, prepareStoreChanges, rememberAsLoaded } from '../database/store-changes.js';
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
  constructor(readonly database: Database) {}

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
    const { dialect } = this.database;
    return this.database.write('write', async ({ run, commit }) => {
      const [, , loose] = await run([
        prepareInsertNew(dialect, sums)([emptySum(campaignId, allTime, 0)]),
        prepareLookup(dialect, sums, { by, lock: 'wait' })([[campaignId, allTime, 0]]),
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
      const keys = [...changed.values()].map((sum) => by.map((field) => sum[field]));
      const [stored] = await run([prepareLookup(dialect, sums, { by })(keys)]);
      const asLoaded: AsLoaded = new Map();
      for (const sum of stored) {
        rememberAsLoaded(asLoaded, sum);
        sum.counts = added(sum.counts, (changed.get(keyOf(sum)) as Sum).counts);
        changed.set(keyOf(sum), sum);
      }
      const { sql, param } = dialect.among(loose.map(({ id }) => id));
      await commit([
        ...prepareStoreChanges(dialect, sums, by)({ records: changed.values(), removed: [], asLoaded }),
        statement(`DELETE FROM ${looseCounts.name} WHERE campaign_id = ? AND id ${sql}`, campaignId, param),
      ]);
    });
  }
}
