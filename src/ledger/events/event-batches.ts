import type { Statement } from '../../database/statement.js';
import { defineTable, selectText } from '../../database/table.js';
import type { Event } from '../../protocol/events.js';
import type { Batch } from '../../rules/batch.js';
import { toTimestamp } from '../../rules/timestamps.js';

type Fields = Record<string, unknown>;

/**
 * The orders of a rush differ in little but their ids. So an entry marked 1 has only the fields that differ from the
 * row's last event of its type.
 */
type Entry = [type: Event['type'], fields: Fields, partial?: 1];

/** Events of one transaction, in one row. An event's id is the row's, followed by its place in the row. */
export interface EventBatch {
  id: string;
  createdAt: number;
  size: number;
  body: Entry[];
}

export const eventBatches = defineTable<EventBatch>('onrush_event_batches', {
  id: 'key',
  createdAt: 'integer',
  size: 'integer',
  body: 'json',
});

const eventsPerRow = 500;

function toEntry(type: Event['type'], data: Fields, last: Fields | undefined): Entry {
  if (!last) return [type, data];
  const differences: Fields = {};
  for (const field in last) if (data[field] === undefined) return [type, data];
  for (const field in data) if (data[field] !== last[field]) differences[field] = data[field];
  return [type, differences, 1];
}

export function packEvents(batch: Batch): EventBatch[] {
  const rows: EventBatch[] = [];
  for (let from = 0; from < batch.events.length; from += eventsPerRow) {
    const lastOfType = new Map<string, Fields>();
    const body = batch.events.slice(from, from + eventsPerRow).map(([type, data]) => {
      const entry = toEntry(type, data, lastOfType.get(type));
      lastOfType.set(type, data);
      return entry;
    });
    rows.push({ id: batch.newId(), createdAt: batch.now, size: body.length, body });
  }
  return rows;
}

export function unpackEvents({ id, createdAt, body }: EventBatch): Event[] {
  const timestamp = toTimestamp(createdAt);
  const lastOfType = new Map<string, Fields>();
  return body.map(([type, fields, partial], place) => {
    const data = partial ? { ...lastOfType.get(type), ...fields } : fields;
    lastOfType.set(type, data);
    return { id: `${id}-${place}`, type, timestamp, data } as Event;
  });
}

export const findEventBatch = (id: string): Statement<string> =>
  selectText(`SELECT id FROM ${eventBatches.name} WHERE id = ?`, id);
