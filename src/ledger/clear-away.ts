/**
 * Removes the rows of a deleted campaign, in slices that keep no sale waiting. Its own row goes last, so until then its id
 * stays taken and any process can finish the work. Each slice first locks that row, so a slow process can never reach the
 * rows of a new campaign with the same id.
 */
import { deleteInSlices, type Slices } from '../database/in-slices.js';
import { statement } from '../database/statement.js';
import { select, selectText } from '../database/table.js';
import { campaigns } from '../rules/campaigns/campaign.js';
import { requestKeys } from '../rules/campaigns/request-key.js';
import { modulesOf } from '../rules/kind.js';
import { recordTypesOf } from './record-types.js';
import { eventsSetApart } from './rehearsals/set-apart.js';
import type { Store } from './store.js';
import { whileWorkingOn } from './while-working-on.js';

/** The campaigns whose rows have yet to be cleared away, for which they are due. */
export const selectDeleted = selectText(`SELECT id FROM ${campaigns.name} WHERE due_at IS NOT NULL AND deleted = 1`);

async function slicesOf({ kinds, rowsBeside }: Store, id: string): Promise<Slices[]> {
  // The orders go after what an erasure finds through them.
  const records = recordTypesOf(modulesOf(kinds))
    .filter((type) => type !== campaigns)
    .reverse();
  return [
    ...records.map((type): Slices => {
      const by = type.columnOf(type.key.find((field) => field !== type.campaign) ?? type.campaign);
      return { table: type.name, of: [type.columnOf(type.campaign), id], by, inRanges: type.key.length > 1 };
    }),
    ...eventsSetApart(id),
    ...(await rowsBeside(id)),
  ];
}

export async function clearAway(store: Store, id: string, stopping: AbortSignal): Promise<void> {
  const { database } = store;
  const [campaign] = await database.query('read', select(campaigns, 'WHERE id = ? AND deleted = 1', id));
  if (!campaign) return;
  const row = { sql: 'id = ? AND sort_key = ?', params: [id, campaign.sortKey] };
  const own = `FROM ${campaigns.name} WHERE ${row.sql}`;
  const guard = selectText(`SELECT id ${own} ${database.dialect.forUpdate}`, ...row.params);
  await whileWorkingOn(database, campaigns.name, row, async () => {
    for (const slices of await slicesOf(store, id)) await deleteInSlices(database, { ...slices, guard }, stopping);
  });
  if (stopping.aborted) return;
  await database.write('write', async ({ run, commit }) => {
    if ((await run([guard]))[0].length === 0) return;
    await commit([
      statement(`DELETE FROM ${requestKeys.name} WHERE scope = '' AND idempotency_key = ?`, campaign.creationKey ?? ''),
      statement(`DELETE ${own}`, ...row.params),
    ]);
  });
}
