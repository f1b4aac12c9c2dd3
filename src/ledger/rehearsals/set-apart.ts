/**
 * A rehearsal's copy is sold like any campaign, by the same rules and statements. Here is all that sets it apart: it
 * is in no list, audit or count, no money moves for it, and its events never get a place in the feed.
 */
import { type Slices, startingWith } from '../../database/in-slices.js';
import { campaignIdOf } from '../../protocol/events.js';
import { Refusal } from '../../protocol/problems.js';
import { isRehearsal, rehearsalPrefix } from '../../protocol/rehearsals.js';
import type { Announcement, Batch } from '../../rules/batch.js';
import { type EventBatch, eventBatches, packEvents } from '../events/event-batches.js';

const takesNoMoney = new Refusal('forbidden', "This order is a rehearsal's, and no money moves for it.");

export const refuseMoney = (campaignId: string): Refusal | undefined =>
  isRehearsal(campaignId) ? takesNoMoney : undefined;

/** A copy's counts would be stored after it has been removed. */
export const isCounted = (campaignId: string): boolean => !isRehearsal(campaignId);

/** A condition on a column of campaign ids. No index matches it, so it leaves the choice of one as it was. */
export const notRehearsed = (column: string): string =>
  `SUBSTR(${column}, 1, ${rehearsalPrefix.length}) <> '${rehearsalPrefix}'`;

const eventPrefixOf = (copyId: string): string => `${copyId}.`;

/** A real campaign's events stay in the feed when it is deleted. */
export const eventsSetApart = (campaignId: string): Slices[] =>
  isRehearsal(campaignId)
    ? [{ table: eventBatches.name, where: startingWith('id', eventPrefixOf(campaignId)), rowsAtOnce: 100 }]
    : [];

/**
 * Packs a batch's events into rows, and gives those events that the feed will have. A copy's rows stand before the
 * feed's start, where no reader looks, and their ids begin with the copy's.
 */
export function packApart(batch: Batch, campaignIds: Iterable<string>): { rows: EventBatch[]; events: Announcement[] } {
  const copyIds = [...campaignIds].filter(isRehearsal);
  const only = (wanted: (id: string) => boolean) => batch.events.filter(([, data]) => wanted(campaignIdOf({ data })));
  const events = copyIds.length === 0 ? batch.events : only((id) => !isRehearsal(id));
  const ofCopies = copyIds.flatMap((copyId) =>
    packEvents(
      batch,
      only((id) => id === copyId),
    ).map((row) => ({ ...row, id: eventPrefixOf(copyId) + row.id, lastPosition: 0 })),
  );
  return { rows: [...packEvents(batch, events), ...ofCopies], events };
}
