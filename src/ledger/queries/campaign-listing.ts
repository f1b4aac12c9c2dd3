import type { Index, Listing } from '../../database/page-of-rows.js';
import { containing } from '../../database/statement.js';
import type { CampaignQuery, CampaignStatus } from '../../protocol/campaigns.js';
import { searchForm } from '../../rules/campaigns/campaign.js';

const running: Index = { name: 'by_running', between: ['ended', 'paused'] };

const notVoided = 'COALESCE(voided_at, 0) < 1';

/**
 * Finds the rows for which `statusOf` gives each status. Every `?` is the time, and only the columns of the index stand
 * bare. Those that have ended pile up, and need no index.
 */
const byStatus: Record<CampaignStatus, { sql: string; index?: Index }> = {
  draft: { sql: 'ended = 0 AND draft IS NOT NULL', index: { findsFew: true } },
  voided: { sql: 'voided_at > 0', index: { findsFew: true } },
  scheduled: { sql: 'starts_at > ? AND ended + paused = 0', index: { findsFew: true } },
  live: { sql: 'ended = 0 AND paused = 0 AND ends_at > ? AND starts_at + 0 <= ?', index: running },
  paused: { sql: 'ended = 0 AND paused = 1 AND ends_at > ?', index: running },
  ended: { sql: `${notVoided} AND (ended + 0 > 0 OR ends_at <= ?)` },
};

function indexWithoutStatus(hasKind: boolean, onlyListed: boolean): Index | undefined {
  if (!onlyListed) return hasKind ? { lead: 'kind' } : undefined;
  return hasKind
    ? { lead: 'kind', name: 'by_listed_kind', between: ['listed'] }
    : { name: 'by_listing', between: ['listed'] };
}

export function campaignListing({ kind, status, q }: CampaignQuery, onlyListed: boolean, now: number): Listing {
  const { sql, index } = status ? byStatus[status] : { sql: undefined, index: undefined };
  const conditions: Listing['conditions'] = sql ? [{ sql, params: [...sql.matchAll(/\?/g)].map(() => now) }] : [];
  conditions.push({
    sql: onlyListed || (status && status !== 'draft') ? 'deleted = 0 AND draft IS NULL' : 'deleted = 0',
  });
  const part = searchForm(q ?? '').trim();
  if (part) conditions.push(containing('search_text', part));
  if (onlyListed) conditions.push({ sql: index ? 'listed + 0 = 1' : 'listed = 1' }, { sql: notVoided });
  return {
    sortBy: 'sort_key',
    filters: { kind },
    conditions,
    index: index ?? indexWithoutStatus(kind !== undefined, onlyListed),
  };
}
