import { type RowOf, typed } from '../../database/table.js';
import type { AudienceRule } from '../../protocol/campaign-requests.js';
import type { CampaignKind, CampaignStatus } from '../../protocol/campaigns.js';
import type { Protection } from '../../protocol/protection.js';
import type { Metadata } from '../../protocol/values.js';
import { defineLookup, defineRecord } from '../records/record-type.js';

/** Settings that every kind has and no query filters by. Each kind adds its own. */
export interface Terms {
  title: string;
  currency: string;
  description: string | null;
  imageUrl: string | null;
  checkoutUrl: string | null;
  shopOnly: boolean;
  metadata: Metadata | null;
  audience: AudienceRule | null;
  protection: Protection | null;
}

const stored = defineRecord(
  'onrush_campaigns',
  {
    id: 'key',
    /** Orders campaigns by age, which their own ids need not do. */
    sortKey: 'key',
    kind: typed<CampaignKind>('key'),
    version: 'integer',
    createdAt: 'integer',
    startsAt: 'integer',
    endsAt: 'integer',
    paused: 'flag',
    listed: 'flag',
    /** The request that it is planned from, but for its items and waves. Null once it is published. */
    draft: typed<object | null>('json'),
    /** Its start has yet to be announced. */
    awaitsStart: 'flag',
    /** The end has been carried out and announced. */
    ended: 'flag',
    /** When that last was, as `endsAt` can be moved into the past. A reopening keeps it. Null for an end in format 1. */
    endedAt: 'integer?',
    voidedAt: 'integer?',
    refundPaid: 'flag',
    /** While a void is under way, the id of the last order that it has dealt with. */
    voidCursor: 'key?',
    /** The highest per-buyer limit that any order was granted under, for the audit. Null if there was none. */
    highestLimit: 'integer?',
    /** No deadline of the campaign or of its records is earlier than this. */
    dueAt: 'integer?',
    /** It no longer exists, and the row stays only until its other records have gone. */
    deleted: 'flag',
    /** The `Idempotency-Key` that it was created with. */
    creationKey: 'key?',
    /** What a search looks in. */
    searchText: 'text?',
    terms: typed<Terms>('json'),
  },
  { key: ['id'], campaign: 'id' },
);

export type Campaign<KindTerms extends Terms = Terms> = RowOf<typeof stored> & { terms: KindTerms };

export const campaigns: typeof stored = {
  ...stored,
  // Terms that are no JSON are read as null, so that they do not fail a statement that reads other campaigns too.
  decode(cells) {
    try {
      return stored.decode(cells);
    } catch {
      return stored.decode(
        cells.with(
          stored.columns.findIndex(({ field }) => field === 'terms'),
          null,
        ),
      );
    }
  },
};

export const campaignById = defineLookup(campaigns, { by: ['id'] });

export type Schedule = Pick<Campaign, 'startsAt' | 'endsAt' | 'paused' | 'ended' | 'voidedAt' | 'draft'>;

export const isOver = (schedule: Schedule, now: number): boolean =>
  schedule.ended || (now >= schedule.endsAt && !schedule.draft);

export function statusOf(schedule: Schedule, now: number): CampaignStatus {
  if (schedule.draft) return 'draft';
  if (schedule.voidedAt !== null) return 'voided';
  if (isOver(schedule, now)) return 'ended';
  if (schedule.paused) return 'paused';
  return now < schedule.startsAt ? 'scheduled' : 'live';
}

export const searchForm = (text: string): string => text.normalize('NFKC').toLowerCase();

export const searchTextOf = ({ id, terms }: Pick<Campaign, 'id' | 'terms'>): string =>
  searchForm(`${id}\n${terms.title}`);
