import type { Page } from '../../database/page-of-rows.js';
import { selectPage, toPage } from '../../database/page-of-rows.js';
import { limited } from '../../database/statement.js';
import type { CampaignQuery, CampaignStatus, CampaignView } from '../../protocol/campaigns.js';
import { limits } from '../../protocol/limits.js';
import type { Campaign } from '../../rules/campaigns/campaign.js';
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

/** A page ends early rather than list more items than this. */
const itemsPerPage = 20_000;

function viewsOf(rows: Campaign[], items: Item[], now: number): Map<string, CampaignView> {
  const itemsById = new Map(rows.map(({ id }): [string, Item[]] => [id, []]));
  for (const item of items) itemsById.get(item.campaignId)?.push(item);
  return new Map(rows.map((row) => [row.id, campaignView(row, itemsById.get(row.id) ?? [], now)]));
}

export async function readCampaigns(
  { database, lookups }: Store,
  ids: string[],
): Promise<Map<string, Timed<CampaignView | undefined>>> {
  const keys = ids.map((id) => [id]);
  const [rows, items, [now = 0]] = await database.read([
    lookups.campaigns.none(keys),
    lookups.itemsOfCampaigns(keys),
    lookups.clock,
  ]);
  const views = viewsOf(rows, items, now);
  return new Map(ids.map((id) => [id, { value: views.get(id), now }]));
}

export function listCampaigns(
  store: Store,
  query: CampaignQuery,
  onlyListed = false,
): Promise<Timed<Page<CampaignView>>> {
  const { database, lookups } = store;
  return database.snapshot('read', async ({ run }) => {
    const [[now = 0]] = await run([lookups.clock]);
    const conditions = [];
    if (onlyListed) conditions.push({ sql: 'listed = 1' });
    if (query.kind) conditions.push({ sql: 'kind = ?', params: [query.kind] });
    if (query.status) {
      const sql = statusConditions[query.status];
      conditions.push({ sql, params: [...sql.matchAll(/\?/g)].map(() => now) });
    }
    const listing = { conditions, sortBy: 'sort_key', between: onlyListed ? 'listed' : undefined };
    const [rows] = await run([selectPage(database.dialect, campaigns, query, listing)]);
    if (rows.length === 0) return { value: { data: [], next: null }, now };

    const itemsOf = (count: number) => lookups.itemsOfCampaigns(rows.slice(0, count).map(({ id }) => [id]));
    let count = query.limit;
    let [items] = await run([limited(itemsOf(count), itemsPerPage + 1)]);
    if (items.length > itemsPerPage) {
      count = itemsPerPage / limits.items;
      [items] = await run([itemsOf(count)]);
    }
    const views = viewsOf(rows.slice(0, count), items, now);
    return {
      value: toPage(
        rows,
        count,
        ({ sortKey }) => sortKey,
        ({ id }) => views.get(id) as CampaignView,
      ),
      now,
    };
  });
}
