import { type RowOf, typed } from '../../../database/table.js';
import type { EntryState, EntryView } from '../../../protocol/entries.js';
import { type Code, notFound } from '../../../protocol/problems.js';
import { toTimestamp, toTimestampOrNull } from '../../../protocol/time.js';
import type { Metadata } from '../../../protocol/values.js';
import { defineLookup, defineRecord } from '../../../rules/records/record-type.js';

export const entryRecords = defineRecord(
  'onrush_entries',
  {
    id: 'key',
    campaignId: 'key',
    buyerId: 'key',
    sku: 'key',
    quantity: 'integer',
    state: typed<EntryState>('key'),
    version: 'integer',
    /** In its item's line, from 1 and with no gaps. Null until it has one, and 0 if it left too early ever to get one. */
    place: 'integer?',
    drawRank: 'integer?',
    orderId: 'key?',
    code: typed<Code | null>('key'),
    /** As a claim's. All are kept, as `limitBy` may name another by the time that its turn comes. */
    identities: typed<Record<string, string> | null>('json'),
    channel: 'key?',
    metadata: typed<Metadata | null>('json'),
    idempotencyKey: 'key?',
    fingerprint: 'key?',
    createdAt: 'integer',
    closedAt: 'integer?',
  },
  {
    key: ['id'],
    campaign: 'campaignId',
    buyer: 'buyerId',
    personal: ['identities', 'metadata', 'idempotencyKey', 'fingerprint'],
  },
);

export type Entry = RowOf<typeof entryRecords>;

export const entryById = defineLookup(entryRecords, { by: ['id'] });
export const entriesOfEntrant = defineLookup(entryRecords, {
  index: 'by_buyer',
  by: ['buyerId', 'campaignId'],
  rest: ['createdAt'],
});
export const entriesByState = defineLookup(entryRecords, {
  index: 'by_campaign_state',
  by: ['campaignId', 'state'],
  rest: ['id', 'quantity'],
});

export const entryAtPlace = defineLookup(entryRecords, {
  index: 'by_place',
  by: ['campaignId', 'sku', 'place'],
  rest: ['quantity'],
  groupBy: 'place',
  also: 't.place IS NOT NULL',
});

/** A row for each identity that a waiting entry counts under. */
export const entryIdentities = defineRecord(
  'onrush_entry_identities',
  { campaignId: 'key', identity: 'key', entryId: 'key', sku: 'key' },
  { key: ['campaignId', 'identity', 'entryId'], campaign: 'campaignId' },
);

export const waitingUnder = defineLookup(entryIdentities, {
  by: ['campaignId', 'identity'],
  rest: ['entryId'],
  groupBy: 'identity',
});

export const noEntry = notFound('entry');

export const standsInLine = (entry: Entry): entry is Entry & { place: number } =>
  entry.state === 'waiting' && entry.place !== null;

export function entryView(entry: Entry, position: number | null = null): EntryView {
  const view: EntryView = {
    id: entry.id,
    campaignId: entry.campaignId,
    buyerId: entry.buyerId,
    sku: entry.sku,
    quantity: entry.quantity,
    state: entry.state,
    position,
    rank: entry.drawRank,
    orderId: entry.orderId,
    version: entry.version,
    createdAt: toTimestamp(entry.createdAt),
    closedAt: toTimestampOrNull(entry.closedAt),
  };
  if (entry.code !== null) view.code = entry.code;
  if (entry.channel !== null) view.channel = entry.channel;
  if (entry.metadata !== null) view.metadata = entry.metadata;
  return view;
}
