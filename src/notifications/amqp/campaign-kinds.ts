import { LRUCache } from 'lru-cache';
import { prepareLookup } from '../../database/bulk.js';
import type { Database } from '../../database/database.js';
import { only, type RowOf } from '../../database/table.js';
import { campaignIdOf, type Event } from '../../protocol/events.js';
import { campaigns } from '../../rules/campaigns/campaign.js';

/** Gives the kind of each event's campaign. It is missing if that was deleted before this process could learn it. */
export type KindsOf = (events: Event[]) => Promise<(string | undefined)[]>;

const lives = only(campaigns, 'id', 'kind', 'createdAt');

type Life = RowOf<typeof lives>;

const livesKept = 4;

/** An id may have been given to another kind since it was last seen, so the database is asked each time. */
export function campaignKinds(database: Database): KindsOf {
  /** For each id, the campaigns that have had it, the newest first. */
  const known = new LRUCache<string, Life[]>({ max: 10_000 });
  const lookUp = prepareLookup(database.dialect, lives, { by: ['id'] });

  function learn(life: Life): void {
    const others = (known.get(life.id) ?? []).filter(({ createdAt }) => createdAt !== life.createdAt);
    known.set(life.id, [life, ...others].sort((one, other) => other.createdAt - one.createdAt).slice(0, livesKept));
  }

  function kindOf(event: Event): string | undefined {
    if ('kind' in event.data) return event.data.kind;
    const at = Date.parse(event.timestamp);
    return known.get(campaignIdOf(event))?.find(({ createdAt }) => createdAt <= at)?.kind;
  }

  return async (events) => {
    const ids = [...new Set(events.map(campaignIdOf))].map((id) => [id]);
    for (const life of await database.query('read', lookUp(ids))) learn(life);
    for (const { data } of events)
      if ('kind' in data) learn({ id: data.id, kind: data.kind, createdAt: Date.parse(data.createdAt) });
    return events.map(kindOf);
  };
}
