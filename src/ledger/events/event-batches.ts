import type { Statement } from '../../database/statement.js';
import { defineTable, type RowOf, selectText, typed } from '../../database/table.js';
import type { Event } from '../../protocol/events.js';
import { toTimestamp } from '../../protocol/time.js';
import type { Announcement, Batch } from '../../rules/batch.js';

type Fields = Record<string, unknown>;

/**
 * The orders of a rush differ in little but their ids. So an entry may have only the fields that differ from an
 * earlier event's in the row, and then says how many places back that event is.
 */
type Entry = [type: Event['type'], fields: Fields, placesBack?: number];

/** Events of one transaction, in one row. An event's id is the row's, followed by its place in the row. */
export const eventBatches = defineTable('onrush_event_batches', {
  id: 'key',
  createdAt: 'integer',
  size: 'integer',
  /** A measure of its length: one for each event, and one for each item that an event lists. */
  weight: 'integer',
  /** Lets those who follow campaigns alone pass over the rows of a rush. */
  aboutCampaigns: 'flag',
  /** That of its last event in the feed. Null until the relay has given it one. */
  lastPosition: 'integer?',
  body: typed<Entry[]>('json'),
});

export type EventBatch = RowOf<typeof eventBatches>;

const weightPerRow = 500;

const itemsIn = (data: object): number => (data as { items?: unknown[] | null }).items?.length ?? 0;

export const weightOfEvent = (data: Event['data']): number =>
  1 + itemsIn(data) + ('waves' in data ? data.waves.reduce((sum, wave) => sum + 1 + itemsIn(wave), 0) : 0);

export const isAboutCampaign = (type: Event['type']): boolean => type.startsWith('campaign.');

function toEntry(type: Event['type'], data: Fields, base: Fields | undefined, placesBack: number): Entry {
  if (!base) return [type, data];
  const differences: Fields = {};
  for (const field in base) if (data[field] === undefined) return [type, data];
  for (const field in data) if (data[field] !== base[field]) differences[field] = data[field];
  return [type, differences, placesBack];
}

export function toEntries(events: Announcement[]): Entry[] {
  const lastOfType = new Map<string, number>();
  return events.map(([type, data], place) => {
    const base = events[place - 1]?.[1].id === data.id ? place - 1 : (lastOfType.get(type) ?? place);
    lastOfType.set(type, place);
    return toEntry(type, data, base === place ? undefined : events[base]?.[1], place - base);
  });
}

export function packEvents(batch: Batch, events: Announcement[]): EventBatch[] {
  const rows: EventBatch[] = [];
  let from = 0;
  let weight = 0;
  for (const [place, [, data]] of events.entries()) {
    weight += weightOfEvent(data);
    if (weight < weightPerRow && place < events.length - 1) continue;
    const body = toEntries(events.slice(from, place + 1));
    const aboutCampaigns = body.some(([type]) => isAboutCampaign(type));
    rows.push({
      id: batch.newId(),
      createdAt: batch.now,
      size: body.length,
      weight,
      aboutCampaigns,
      lastPosition: null,
      body,
    });
    from = place + 1;
    weight = 0;
  }
  return rows;
}

export function unpackEvents({ id, createdAt, body }: Pick<EventBatch, 'id' | 'createdAt' | 'body'>): Event[] {
  const timestamp = toTimestamp(createdAt);
  const events: Event[] = [];
  for (const [place, [type, fields, placesBack]] of body.entries()) {
    const data = placesBack ? { ...events[place - placesBack]?.data, ...fields } : fields;
    events.push({ id: `${id}-${place}`, type, timestamp, data } as Event);
  }
  return events;
}

export const findEventBatch = (id: string): Statement<string> =>
  selectText(`SELECT id FROM ${eventBatches.name} WHERE id = ?`, id);
