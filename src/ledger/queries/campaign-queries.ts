import type { Connections } from '../../database/database.js';
import { type Page, selectPage, toPage } from '../../database/page-of-rows.js';
import { limited } from '../../database/statement.js';
import { selectNumber, selectText } from '../../database/table.js';
import type { CampaignQuery, CampaignView } from '../../protocol/campaigns.js';
import { limits } from '../../protocol/limits.js';
import type { Campaign } from '../../rules/campaigns/campaign.js';
import { campaignView } from '../../rules/campaigns/campaign-view.js';
import type { Item } from '../../rules/campaigns/item.js';
import { groupBy } from '../../toolkit/group-by.js';
import { DamagedCampaign, isDamaged } from '../damaged-campaign.js';
import { ofRealCampaigns } from '../rehearsals/not-rehearsed.js';
import type { Store } from '../store.js';
import { campaigns } from '../tables.js';
import { campaignListing } from './campaign-listing.js';

/** A page ends early rather than list more items than this. */
const itemsPerPage = 20_000;

type Views = Map<string, CampaignView | DamagedCampaign>;

function viewsOf(rows: Campaign[], items: Item[], now: number): Views {
  const itemsById = groupBy(items, ({ campaignId }) => campaignId);
  const viewOf = (row: Campaign) =>
    isDamaged(row) ? new DamagedCampaign(row.id) : campaignView(row, itemsById.get(row.id) ?? [], now);
  return new Map(rows.map((row) => [row.id, viewOf(row)]));
}

export async function readCampaigns({ lookups }: Store, connections: Connections, ids: string[]): Promise<Views> {
  const keys = ids.map((id) => [id]);
  const [rows, items, [now = 0]] = await connections.read([
    lookups.campaigns.none(keys),
    lookups.itemsOfCampaigns(keys),
    lookups.clock,
  ]);
  return viewsOf(rows, items, now);
}

/** With the cursor that leads past it. */
export type ListedCampaign = { cursor: string; campaign: CampaignView };

export async function listCampaigns(store: Store, query: CampaignQuery): Promise<Page<CampaignView>> {
  const { data, next } = await listWithCursors(store, query, false);
  return { data: data.map(({ campaign }) => campaign), next };
}

/** The crowd sees only those that are listed. A damaged campaign is reported, and left out. */
export function listWithCursors(store: Store, query: CampaignQuery, forCrowd: boolean): Promise<Page<ListedCampaign>> {
  const { database, lookups, happenings } = store;
  return (forCrowd ? database.crowd : database).snapshot('read', async ({ run }) => {
    const [[now = 0]] = await run([lookups.clock]);
    const listing = ofRealCampaigns(campaignListing(query, forCrowd, now), 'id');
    const [rows] = await run([selectPage(database.dialect, campaigns, query, listing)]);
    if (rows.length === 0) return { data: [], next: null };

    const itemsOf = (count: number) => lookups.itemsOfCampaigns(rows.slice(0, count).map(({ id }) => [id]));
    let count = query.limit;
    let [items] = await run([limited(itemsOf(count), itemsPerPage + 1)]);
    if (items.length > itemsPerPage) {
      count = itemsPerPage / limits.items;
      [items] = await run([itemsOf(count)]);
    }
    const views = viewsOf(rows.slice(0, count), items, now);
    const { data, next } = toPage(
      rows,
      count,
      ({ sortKey }) => sortKey,
      ({ id, sortKey }): ListedCampaign[] => {
        const campaign = views.get(id) as CampaignView | DamagedCampaign;
        if (!(campaign instanceof DamagedCampaign)) return [{ cursor: sortKey, campaign }];
        happenings.emit('damage', campaign);
        return [];
      },
    );
    return { data: data.flat(), next };
  });
}

/** The campaigns that start within this time from now, the first to start first. */
export function listOpeningSoon({ database }: Store, withinMs: number): Promise<string[]> {
  const now = database.now();
  const sql = `SELECT id FROM ${campaigns.name} WHERE starts_at > ? AND starts_at <= ? ORDER BY starts_at LIMIT 1000`;
  return database.query('snapshot', selectText(sql, now, now + withinMs));
}

export async function countCampaigns({ database }: Store): Promise<number> {
  return (await database.query('read', selectNumber(`SELECT count(*) FROM ${campaigns.name}`)))[0] as number;
}

export function listCampaignIds({ database }: Store, after: string): Promise<string[]> {
  return database.query(
    'read',
    selectText(`SELECT id FROM ${campaigns.name} WHERE id > ? ORDER BY id LIMIT 5000`, after),
  );
}
