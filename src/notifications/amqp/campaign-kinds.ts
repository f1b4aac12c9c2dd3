import { LRUCache } from 'lru-cache';
import { prepareLookup } from '../../database/bulk.js';
import type { Database } from '../../database/database.js';
import { only } from '../../database/table.js';
import { campaigns } from '../../rules/campaigns/campaign.js';

/** Gives the kinds of these campaigns, by id. */
export type KindsOf = (campaignIds: string[]) => Promise<Map<string, string>>;

const kinds = only(campaigns, 'id', 'kind');

/** A campaign's kind never changes, so what is remembered never goes stale. */
export function campaignKinds(database: Database): KindsOf {
  const known = new LRUCache<string, string>({ max: 10_000 });
  const lookUp = prepareLookup(database.dialect, kinds, { by: ['id'] });
  return async (campaignIds) => {
    const found = new Map<string, string>();
    const missing: string[][] = [];
    for (const id of new Set(campaignIds)) {
      const kind = known.get(id);
      if (kind) found.set(id, kind);
      else missing.push([id]);
    }
    if (missing.length === 0) return found;
    for (const { id, kind } of await database.query('read', lookUp(missing))) {
      known.set(id, kind);
      found.set(id, kind);
    }
    return found;
  };
}
