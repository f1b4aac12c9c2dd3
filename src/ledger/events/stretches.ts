import { LRUCache } from 'lru-cache';
import type { Database } from '../../database/database.js';
import { campaignIdOf, type Event } from '../../protocol/events.js';
import { limits } from '../../protocol/limits.js';
import { Refusal } from '../../protocol/problems.js';
import { weightOfEvent } from './event-batches.js';
import { readFeed } from './read-feed.js';

/** Events that follow one another in the feed. They are shared, and must not be changed. */
export interface Stretch {
  events: Event[];
  /** The position to go on from. */
  end: number;
  /** No event has another type or campaign than these, so most followers need not look at each. */
  types: ReadonlySet<Event['type']>;
  campaignIds: ReadonlySet<string>;
}

export async function readStretch(database: Database, after: number, aboutCampaigns = false): Promise<Stretch> {
  const page = await readFeed(database, { after, limit: limits.pageSize, aboutCampaigns });
  if (page instanceof Refusal) throw new Error(page.detail);
  const { data: events } = page;
  const types = new Set(events.map(({ type }) => type));
  return { events, end: Number(page.next), types, campaignIds: new Set(events.map(campaignIdOf)) };
}

/** Reads and unpacks each stretch of the feed once, however many in this process follow it. */
export class Stretches {
  readonly #reading = new Map<number, Promise<Stretch>>();
  /** By the position before each. They are kept only briefly, as a database that is restored uses positions anew. */
  readonly #recent = new LRUCache<number, Stretch>({
    // Room for 5,000 plain events. With more, a backlog's events live long enough to be costly to collect.
    maxSize: 55_000,
    sizeCalculation: ({ events }) => events.reduce((sum, { data }) => sum + 10 + weightOfEvent(data), 0),
    ttl: 1000,
    ttlAutopurge: true,
  });

  constructor(readonly database: Database) {}

  /** For a position that is known to have events after it. */
  after(position: number): Stretch | Promise<Stretch> {
    return (
      this.#recent.get(position) ?? this.#reading.get(position) ?? this.#restOfOne(position) ?? this.#read(position)
    );
  }

  /** A failure is left to the call of `after` that follows. */
  readAhead(position: number): void {
    Promise.resolve(this.after(position)).catch(() => {});
  }

  forget(): void {
    this.#recent.clear();
    this.#reading.clear();
  }

  /** Brings a follower into step with the others. */
  #restOfOne(position: number): Stretch | undefined {
    const around = this.#recent.find(({ end }, start) => start < position && position < end);
    return around && { ...around, events: around.events.slice(position - around.end) };
  }

  #read(position: number): Promise<Stretch> {
    const isWanted = (): boolean => this.#reading.get(position) === reading;
    const reading: Promise<Stretch> = readStretch(this.database, position)
      .then((stretch) => {
        if (stretch.events.length > 0 && isWanted()) this.#recent.set(position, stretch);
        return stretch;
      })
      .finally(() => isWanted() && this.#reading.delete(position));
    this.#reading.set(position, reading);
    return reading;
  }
}
