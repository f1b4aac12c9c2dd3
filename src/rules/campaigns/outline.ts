import type { Book } from '../book.js';
import { askModules, type Kind, kindOf, type Limits, type Subject } from '../kind.js';
import type { Schedule } from './campaign.js';
import { availableOf } from './item.js';

/** What a process remembers of a campaign between batches, to guess what to load and whether to lock. */
export interface Outline extends Schedule {
  kind: Kind;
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
  const kind = kindOf(book);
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
    kind,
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

/** The linked orders that are loaded for a subject, if there are any, and what they weigh. */
export function linkOf(outline: Outline | undefined, subject: Subject): { key: string; weight: number } | undefined {
  if (!outline?.limits.linkedOrders) return undefined;
  const key = askModules(outline.kind, (module) => module.linkOf?.(subject));
  return key === undefined ? undefined : { key, weight: Math.floor(outline.limits.linkedOrders / 10) };
}
