import type { Database } from '../../database/database.js';
import { deleteInSlices } from '../../database/in-slices.js';
import { selectText } from '../../database/table.js';
import { limits } from '../../protocol/limits.js';
import { dayMs } from '../../protocol/time.js';
import { campaigns } from '../../rules/campaigns/campaign.js';
import { requestKeys } from '../../rules/campaigns/request-key.js';
import { overBy } from './old-campaigns.js';

/** Discards the old keys of stock changes, in campaigns that are long over. Other keys last as long as what they made. */
export async function discardOldKeys(database: Database, stopping: AbortSignal): Promise<number> {
  const time = database.now() - limits.keyDays * dayMs;
  const where = { sql: 'COALESCE(created_at, 0) < ?', params: [time] };
  const scopes = `SELECT DISTINCT scope FROM ${requestKeys.name} k WHERE scope > '' AND ${where.sql}
    AND (SELECT count(*) FROM ${campaigns.name} c WHERE c.id = k.scope AND ${overBy}) > 0`;
  let count = 0;
  for (const scope of await database.query('read', selectText(scopes, time, time, time, time)))
    count += await deleteInSlices(
      database,
      { table: requestKeys.name, of: ['scope', scope], by: 'idempotency_key', where },
      stopping,
    );
  return count;
}
