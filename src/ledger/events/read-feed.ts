import type { Database, Run } from '../../database/database.js';
import { idFloor } from '../../database/sortable-ids.js';
import { select, selectNumber } from '../../database/table.js';
import type { EventPage, EventQuery } from '../../protocol/events.js';
import { limits } from '../../protocol/limits.js';
import { invalidField, Refusal } from '../../protocol/problems.js';
import { eventBatches, unpackEvents } from './event-batches.js';
import { places, selectFeedEnd } from './relay.js';

const pastTheEnd = invalidField('after', 'is past the end of this feed, so it comes from another database');

const tooOld = new Refusal(
  'cursor_expired',
  `Events are kept for ${limits.eventDays} days, and some after this cursor are gone. Read the lists again, and start with no cursor.`,
);

/** Events of campaigns with many items are long, so a page of them may hold fewer than its limit. */
const weightPerPage = 20_000;

export interface FeedQuery extends EventQuery {
  /** Passes over rows that have no event about a campaign. The other events of the remaining rows are still given. */
  aboutCampaigns?: boolean;
}

/** Far longer than a transaction may last. Rows that were made further apart than this are in the feed in that order. */
const disorderMs = 120_000;

/** The positions that lie well before and well after a span of time, so that a read need not walk the whole feed. */
async function positionsAround(run: Run, { from, to }: FeedQuery): Promise<[after: number, upTo: number]> {
  const nearest = (side: string, time: number) =>
    selectNumber(
      `SELECT NULLIF(last_position, 0) FROM ${eventBatches.name} WHERE ${side} LIMIT 1`,
      idFloor(Math.max(0, time)),
    );
  const [before] = from === undefined ? [] : await run([nearest('id < ? ORDER BY id DESC', from - disorderMs)]);
  const [beyond] = to === undefined ? [] : await run([nearest('id > ? ORDER BY id', to + disorderMs)]);
  return [before?.[0] ?? 0, beyond?.[0] ?? Number.MAX_SAFE_INTEGER];
}

/** Reads the events that have their places. A cursor is the position of the last event read. */
export function readFeed(database: Database, query: FeedQuery): Promise<EventPage | Refusal> {
  const { limit, from = 0, to = Number.MAX_SAFE_INTEGER } = query;
  const following =
    'WHERE last_position > ? AND last_position <= ? AND created_at >= ? AND created_at < ? ' +
    `${query.aboutCampaigns ? 'AND about_campaigns = 1' : ''} ORDER BY last_position`;

  return database.snapshot('read', async ({ run, commit }) => {
    const [earliest, latest] = await positionsAround(run, query);
    const start = Math.max(query.after ?? 0, earliest);
    const [[end], [pruned], candidates] = await run([
      selectNumber(selectFeedEnd),
      selectNumber('SELECT pruned_position FROM onrush_feed WHERE id = 1'),
      select(places, `${following} LIMIT ?`, start, latest, from, to, limit),
    ]);
    const { after = pruned as number } = query;
    if (after < (pruned as number)) return tooOld;
    if (after > (end as number)) return pastTheEnd;

    // A row may hold one event or hundreds, so the sizes decide how many bodies are worth reading.
    const slices: { skip: number; take: number }[] = [];
    let next = after;
    let room = limit;
    let lastRow = after;
    let pageWeight = 0;
    for (const { size, weight, lastPosition } of candidates) {
      if (room === 0 || pageWeight >= weightPerPage) break;
      pageWeight += weight;
      const before = lastPosition - size;
      const skip = Math.max(0, after - before);
      const take = Math.min(size - skip, room);
      slices.push({ skip, take });
      room -= take;
      next = before + skip + take;
      lastRow = lastPosition;
    }
    // Nothing further on passes the filters, so the next read need not look there again.
    if (room > 0 && slices.length === candidates.length) next = end as number;
    if (slices.length === 0) return { data: [], next: String(next) };
    const [rows] = await commit([select(eventBatches, following, Math.max(start, after), lastRow, from, to)]);
    const data = rows.flatMap((row, place) => {
      const { skip, take } = slices[place] as (typeof slices)[number];
      return unpackEvents(row).slice(skip, skip + take);
    });
    return { data, next: String(next) };
  });
}
