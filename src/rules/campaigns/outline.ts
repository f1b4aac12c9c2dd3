import type { Book } from '../book.js';
import { askModules, type Kind, kindOf, type Outline, type Part, type Subject } from '../kind.js';
import type { Terms } from './campaign.js';
import { availableOf, itemsOfCampaign } from './item.js';

export const partsOf = (modules: Kind['modules'], terms?: Terms): Part[] => [
  itemsOfCampaign,
  ...modules.flatMap((module) => module.parts?.(terms) ?? []),
];

export function outlineOf(book: Book): Outline {
  const { campaign, items } = book;
  const { terms } = campaign;
  const kind = kindOf(book);
  let soldOutSkus: Set<string> | undefined;
  for (const item of items.values()) {
    if (availableOf(item) > 0) continue;
    soldOutSkus ??= new Set();
    soldOutSkus.add(item.sku);
  }
  const hints = kind.modules.flatMap((module) => module.hints?.(book) ?? []);
  return {
    startsAt: campaign.startsAt,
    endsAt: campaign.endsAt,
    paused: campaign.paused,
    ended: campaign.ended,
    voidedAt: campaign.voidedAt,
    draft: campaign.draft && {},
    kind,
    createdAt: campaign.createdAt,
    parts: partsOf(kind.modules, terms),
    limits: kind.limits(terms),
    opening: askModules(kind, (module) => module.opening?.(book, false)),
    audienceIds: [terms.audience?.id ?? [], ...hints.map(({ audienceIds = [] }) => audienceIds)].flat(),
    countsUnits: hints.some(({ countsUnits }) => countsUnits),
    limitBy: hints.flatMap(({ limitBy = [] }) => limitBy),
    shopOnly: terms.shopOnly,
    needsPass: terms.protection?.pass ?? false,
    queued: kind.isQueued?.(terms) ?? false,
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
