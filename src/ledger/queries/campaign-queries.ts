import type { Page } from '../../database/page-of-rows.js';
import { selectPage, toPage } from '../../database/page-of-rows.js';
import type { CampaignQuery, CampaignStatus, CampaignView } from '../../protocol/campaigns.js';
import { campaignView } from '../../rules/campaigns/campaign-view.js';
import type { Item } from '../../rules/campaigns/item.js';
import type { Store } from '../store.js';
import { campaigns } from '../tables.js';

/** A value with the database's time when it was read. */
export interface Timed<Value> {
  value: Value;
  now: number;
}

const running = 'ended = 0 AND ends_at > ?';

/** Finds the rows for which `statusOf` gives each status. Every `?` is the time. */
const statusConditions: Record<CampaignStatus, string> = {
  voided: 'voided_at IS NOT NULL',
  ended: `voided_at IS NULL AND NOT (${running})`,
  paused: `${running} AND paused = 1`,
  scheduled: `${running} AND paused = 0 AND starts_at > ?`,
  live: `${running} AND paused = 0 AND starts_at <= ?`,
};

export async function readCampaign({ database, lookups }: Store, id: string): Promise<Timed<CampaignView | undefined>> {
  const [[campaign], items, [now = 0]] = await database.read([
    lookups.campaigns.none([[id]]),
    lookups.itemsOfCampaigns([[id]]),
    lookups.clock,
  ]);
  return { value: campaign && campaignView(campaign, items, now), now };
}

export function listCampaigns(
  store: Store,
  query: CampaignQuery,
  onlyListed = false,
): Promise<Timed<Page<CampaignView>>> {
  const { database, lookups } = store;
  return database.snapshot('read', async ({ run, commit }) => {
    const [[now = 0]] = await run([lookups.clock]);
    const conditions = [];
    if (onlyListed) conditions.push({ sql: 'listed = 1' });
    if (query.kind) conditions.push({ sql: 'kind = ?', params: [query.kind] });
    if (query.status) {
      const sql = statusConditions[query.status];
      conditions.push({ sql, params: [...sql.matchAll(/\?/g)].map(() => now) });
    }
    const [rows] = await run([selectPage(database.dialect, campaigns, query, { conditions, sortBy: 'sort_key' })]);

    const itemsById = new Map(rows.map(({ id }): [string, Item[]] => [id, []]));
    const [items] = rows.length === 0 ? [[]] : await commit([lookups.itemsOfCampaigns(rows.map(({ id }) => [id]))]);
    for (const item of items) itemsById.get(item.campaignId)?.push(item);
    const value = toPage(
      rows,
      query.limit,
      ({ sortKey }) => sortKey,
      (row) => campaignView(row, itemsById.get(row.id) ?? [], now),
    );
    return { value, now };
  });
}
