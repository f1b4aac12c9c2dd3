import type { Book } from '../book.js';
import { kindOf } from '../kinds.js';
import type { Schedule } from './campaign.js';
import { availableOf } from './item.js';

/** What a process remembers of a campaign between batches, to guess what to load and whether to lock. */
export interface Outline extends Schedule {
  /** Whether all of a buyer's orders bear on a claim. */
  limitsBuyers: boolean;
  capsUnpaidHolds: boolean;
  audienceId: string | undefined;
  soldOut: boolean;
  soldOutSkus: ReadonlySet<string> | undefined;
}

export function outlineOf(book: Book): Outline {
  const { campaign, items } = book;
  const { units, unpaidHolds } = kindOf(campaign).limits(campaign.terms);
  let soldOutSkus: Set<string> | undefined;
  for (const item of items.values()) {
    if (availableOf(item) > 0) continue;
    soldOutSkus ??= new Set();
    soldOutSkus.add(item.sku);
  }
  return {
    startsAt: campaign.startsAt,
    endsAt: campaign.endsAt,
    paused: campaign.paused,
    ended: campaign.ended,
    voidedAt: campaign.voidedAt,
    limitsBuyers: units !== null,
    capsUnpaidHolds: unpaidHolds !== null,
    audienceId: campaign.terms.audience?.id,
    soldOut: soldOutSkus?.size === items.size,
    soldOutSkus,
  };
}
