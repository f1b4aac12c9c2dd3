import type { Statement } from '../../database/statement.js';
import { defineTable, selectText } from '../../database/table.js';
import type { Event } from '../../protocol/events.js';
import type { Batch } from '../../rules/batch.js';
import { toTimestamp } from '../../rules/timestamps.js';

/** Events of one transaction, in one row. An event's id is the row's, followed by its place in the row. */
export interface EventBatch {
  id: string;
  createdAt: number;
  size: number;
  body: Batch['events'];
}

export const eventBatches = defineTable<EventBatch>('onrush_event_batches', {
  id: 'key',
  createdAt: 'integer',
  size: 'integer',
  body: 'json',
});

const eventsPerRow = 500;

export function packEvents(batch: Batch): EventBatch[] {
  const rows: EventBatch[] = [];
  for (let from = 0; from < batch.events.length; from += eventsPerRow) {
    const body = batch.events.slice(from, from + eventsPerRow);
    rows.push({ id: batch.newId(), createdAt: batch.now, size: body.length, body });
  }
  return rows;
}

export function unpackEvents({ id, createdAt, body }: EventBatch): Event[] {
  const timestamp = toTimestamp(createdAt);
  return body.map(([type, data], place) => ({ id: `${id}-${place}`, type, timestamp, data }) as Event);
}

export const findEventBatch = (id: string): Statement<string> =>
  selectText(`SELECT id FROM ${eventBatches.name} WHERE id = ?`, id);
