import type { Connections, Database } from '../../database/database.js';
import { selectClock } from '../../database/dialect.js';
import { type Page, selectPage, toPage } from '../../database/page-of-rows.js';
import { limited } from '../../database/statement.js';
import { selectNumber, selectText } from '../../database/table.js';
import type { CampaignQuery, CampaignView } from '../../protocol/campaigns.js';
import { limits } from '../../protocol/limits.js';
import type { Batch } from '../../rules/batch.js';
import { type Campaign, campaigns } from '../../rules/campaigns/campaign.js';
import { campaignView } from '../../rules/campaigns/campaign-view.js';
import { itemsOfCampaign } from '../../rules/campaigns/item.js';
import { advanceParts, isBehind } from '../../rules/catch-up.js';
import { Loader } from '../batches/loader.js';
import { askForOwnParts, askForParts, DamagedCampaign, openBook } from '../books.js';
import { findRows } from '../find-rows.js';
import type { Store } from '../store.js';
import { campaignListing } from './campaign-listing.js';
import { ofRealCampaigns } from './list-records.js';

/** A page ends early rather than list more items than this. */
const itemsPerPage = 20_000;

const alwaysFitting = itemsPerPage / limits.items;

function viewOf({ kinds }: Store, batch: Batch, campaign: Campaign): CampaignView | DamagedCampaign {
  const book = openBook(batch, kinds, campaign);
  if (book instanceof DamagedCampaign) return book;
  if (isBehind(campaign, batch.now)) advanceParts(book);
  return campaignView(book);
}

export async function readCampaigns(
  store: Store,
  connections: Connections,
  ids: string[],
): Promise<Map<string, CampaignView | DamagedCampaign>> {
  const loader = new Loader(store, (statements) => connections.read(statements));
  for (const id of ids) askForParts(loader.records, store.kinds, id);
  const { batch, found } = await loader.open(ids);
  return new Map(
    found.filter(({ deleted }) => !deleted).map((campaign) => [campaign.id, viewOf(store, batch, campaign)]),
  );
}

/** With the cursor that leads past it. */
export type ListedCampaign = { cursor: string; campaign: CampaignView };

/** The crowd sees only those that are listed. A damaged campaign is reported, and left out. */
export function listCampaigns(store: Store, query: CampaignQuery, forCrowd: boolean): Promise<Page<ListedCampaign>> {
  const { database, kinds } = store;
  const { dialect } = database;
  return (forCrowd ? database.crowd : database).snapshot('read', async ({ run }) => {
    const [[now = 0]] = await run([selectClock(dialect)]);
    const listing = ofRealCampaigns(campaigns, campaignListing(query, forCrowd, now));
    const [rows] = await run([selectPage(dialect, campaigns, query, listing)]);

    let count = query.limit;
    if (rows.length > alwaysFitting) {
      const items = limited(
        findRows(
          dialect,
          itemsOfCampaign,
          rows.slice(0, count).map(({ id }) => [id]),
        ),
        itemsPerPage + 1,
      );
      const [[found]] = await run([selectNumber(`SELECT count(*) FROM (${items.sql}) items`, ...items.params)]);
      if ((found as number) > itemsPerPage) count = alwaysFitting;
    }
    const loader = new Loader(store, run);
    for (const row of rows.slice(0, count)) askForOwnParts(loader.records, kinds, row);
    await loader.send();

    const batch = loader.batchAt(now);
    const { data, next } = toPage(
      rows,
      count,
      ({ sortKey }) => sortKey,
      (row): ListedCampaign[] => {
        const campaign = viewOf(store, batch, row);
        if (!(campaign instanceof DamagedCampaign)) return [{ cursor: row.sortKey, campaign }];
        store.events.emit('unheardFailure', campaign);
        return [];
      },
    );
    return { data: data.flat(), next };
  });
}

/** The campaigns that start within this time from now, the first to start first. */
export function listOpeningSoon(database: Database, withinMs: number): Promise<string[]> {
  const now = database.now();
  const sql = `SELECT id FROM ${campaigns.name} WHERE starts_at > ? AND starts_at <= ? ORDER BY starts_at LIMIT 1000`;
  return database.query('snapshot', selectText(sql, now, now + withinMs));
}

export async function countCampaigns(database: Database): Promise<number> {
  return (await database.query('read', selectNumber(`SELECT count(*) FROM ${campaigns.name}`)))[0] as number;
}

export function listCampaignIds(database: Database, after: string): Promise<string[]> {
  return database.query(
    'read',
    selectText(`SELECT id FROM ${campaigns.name} WHERE id > ? ORDER BY id LIMIT 5000`, after),
  );
}
