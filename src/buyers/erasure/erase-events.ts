import type { ZodType } from 'zod';
import type { Database } from '../../database/database.js';
import { rewriteRows } from '../../database/rewrite-rows.js';
import { allOf, anyOf, type Condition, containing } from '../../database/statement.js';
import { type RowOf, selectText } from '../../database/table.js';
import { toEntries, unpackEvents } from '../../ledger/events/event-batches.js';
import { rewritableBatches } from '../../ledger/events/rewritten-events.js';
import { type Event, event as eventSchema } from '../../protocol/events.js';
import { indexedTypes, readSentPackets } from '../buyer-records.js';
import { buyerFields, type Erasure, type Fields, personalFields, withAlias } from './anonymize.js';

/** For a column of JSON. The first condition spares most rows the others. */
export function mentionIn(column: string, { buyerId }: Erasure): Required<Condition> {
  const value = `":${JSON.stringify(buyerId)}`;
  return allOf([containing(column, value), anyOf(buyerFields.map((field) => containing(column, field + value)))]);
}

/** An erased event must still fit the API's document, in which some fields may be absent and others null. */
function mayBeAbsent(type: Event['type'], field: string): boolean {
  const option = eventSchema.options.find(({ shape }) => shape.type.safeParse(type).success);
  const data = option?.shape.data as { shape?: Record<string, ZodType> };
  return data.shape?.[field]?.safeParse(undefined).success ?? false;
}

function erasedEvent(event: Event, erasure: Erasure): Event {
  const data: Fields = withAlias(event.data, erasure);
  for (const field of personalFields.filter((name) => name in data)) {
    if (mayBeAbsent(event.type, field)) delete data[field];
    else data[field] = null;
  }
  return { ...event, data } as Event;
}

async function readRecordIds(database: Database, buyerId: string): Promise<Set<string>> {
  const selects = indexedTypes
    .filter(({ key }) => key.includes('id'))
    .map((type) => selectText(`SELECT id FROM ${type.name} WHERE ${type.columnOf(type.buyer)} = ?`, buyerId));
  const packets = await readSentPackets(database, buyerId);
  return new Set([...(await database.read(selects)).flat(), ...packets.map(({ id }) => id)]);
}

/** Gives the events back, each as it is or erased. One whose record is still the buyer's is news to the shop, and stays. */
export async function eraseInEvents(database: Database, events: Event[], erasure: Erasure): Promise<Event[]> {
  const isTheirs = ({ data }: Event): boolean =>
    buyerFields.some((field) => (data as Fields)[field] === erasure.buyerId);
  if (!events.some(isTheirs)) return events;
  const stillTheirs = await readRecordIds(database, erasure.buyerId);
  return events.map((event) =>
    isTheirs(event) && !stillTheirs.has(event.data.id) ? erasedEvent(event, erasure) : event,
  );
}

/** The whole feed is searched, as it has the events of deleted campaigns too, and an index would slow every claim. */
export function eraseInFeed(database: Database, erasure: Erasure, stopping: AbortSignal): Promise<void> {
  async function change(rows: RowOf<typeof rewritableBatches>[]) {
    const before = rows.map(unpackEvents);
    const after = await eraseInEvents(database, before.flat(), erasure);
    return rows.flatMap((row, place) => {
      const old = before[place] as Event[];
      const events = after.splice(0, old.length);
      if (events.every((event, at) => event === old[at])) return [];
      // Another buyer's event may be stored as its differences from one of these, so the whole row is packed again.
      return { ...row, rewritten: true, body: toEntries(events.map(({ type, data }) => [type, data])) };
    });
  }
  return rewriteRows(
    database,
    rewritableBatches,
    { where: mentionIn('body', erasure), rowsAtOnce: 10, change },
    stopping,
  );
}
