import { type Listing, unindexed, type WideIndex } from '../../database/page-of-rows.js';
import type { CampaignQuery, CampaignStatus } from '../../protocol/campaigns.js';

interface Choice {
  /** Every `?` is the time. Only the columns of the index to be used stand bare. */
  sql: string;
  finds?: 'few';
  index?: WideIndex;
}

const running: WideIndex = { name: 'by_running', between: ['ended', 'paused'] };

const notVoided = 'COALESCE(voided_at, 0) < 1';

/** Finds the rows for which `statusOf` gives each status. Only those that have ended pile up. */
const byStatus: Record<CampaignStatus, Choice> = {
  voided: { sql: 'voided_at > 0', finds: 'few' },
  scheduled: { sql: 'starts_at > ? AND ended + paused = 0', finds: 'few' },
  live: { sql: 'ended = 0 AND paused = 0 AND ends_at > ? AND starts_at + 0 <= ?', index: running },
  paused: { sql: 'ended = 0 AND paused = 1 AND ends_at > ?', index: running },
  ended: { sql: `${notVoided} AND (ended + 0 > 0 OR ends_at <= ?)` },
};

export function campaignListing({ kind, status }: CampaignQuery, onlyListed: boolean, now: number): Listing {
  const { sql, finds, index }: Partial<Choice> = status ? byStatus[status] : {};
  const statusLeads = finds !== undefined || index !== undefined;
  const conditions: NonNullable<Listing['conditions']> = [];
  if (sql) conditions.push({ sql, finds, params: [...sql.matchAll(/\?/g)].map(() => now) });
  if (onlyListed) conditions.push({ sql: statusLeads ? 'listed + 0 = 1' : 'listed = 1' }, { sql: notVoided });
  if (kind && statusLeads) conditions.push({ sql: `${unindexed('kind')} = ?`, params: [kind] });
  return statusLeads
    ? { sortBy: 'sort_key', conditions, index }
    : {
        sortBy: 'sort_key',
        conditions,
        filters: [{ column: 'kind', value: kind, finds: 'many' }],
        index: onlyListed ? { name: kind ? 'by_listed_kind' : 'by_listing', between: ['listed'] } : undefined,
      };
}
