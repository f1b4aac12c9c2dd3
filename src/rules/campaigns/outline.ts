import type { Book } from '../book.js';
import type { Limits } from '../kind.js';
import { kindOf } from '../kinds.js';
import type { Schedule } from './campaign.js';
import { availableOf } from './item.js';

/** What a process remembers of a campaign between batches, to guess what to load and whether to lock. */
export interface Outline extends Schedule {
  limits: Limits;
  audienceId: string | undefined;
  shopOnly: boolean;
  needsPass: boolean;
  queued: boolean;
  /** Set if there is just one item. */
  onlySku: string | undefined;
  soldOut: boolean;
  soldOutSkus: ReadonlySet<string> | undefined;
}

export function outlineOf(book: Book): Outline {
  const { campaign, items } = book;
  const kind = kindOf(campaign);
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
    limits: kind.limits(campaign.terms),
    audienceId: campaign.terms.audience?.id,
    shopOnly: campaign.terms.shopOnly,
    needsPass: campaign.terms.protection?.pass ?? false,
    queued: kind.isQueued?.(campaign.terms) ?? false,
    onlySku: items.size === 1 ? items.keys().next().value : undefined,
    soldOut: soldOutSkus?.size === items.size,
    soldOutSkus,
  };
}

/** What it weighs to load one of the campaign's teams. */
export const teamWeight = (outline: Outline | undefined): number => Math.floor((outline?.limits.seats ?? 0) / 10);
