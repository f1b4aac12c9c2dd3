import type { CampaignView } from '../../protocol/campaigns.js';
import type { Event } from '../../protocol/events.js';
import type { Book } from '../book.js';
import { kindOf } from '../kinds.js';
import { toTimestamp, toTimestampOrNull } from '../timestamps.js';
import { type Campaign, statusOf } from './campaign.js';
import { availableOf, type Item } from './item.js';

export function campaignView(campaign: Campaign, items: Iterable<Item>, now: number): CampaignView {
  return {
    id: campaign.id,
    kind: campaign.kind,
    status: statusOf(campaign, now),
    version: campaign.version,
    startsAt: toTimestamp(campaign.startsAt),
    endsAt: toTimestamp(campaign.endsAt),
    paused: campaign.paused,
    listed: campaign.listed,
    ...campaign.terms,
    ...kindOf(campaign).view(
      campaign,
      [...items].sort((one, other) => one.place - other.place),
    ),
    createdAt: toTimestamp(campaign.createdAt),
    voidedAt: toTimestampOrNull(campaign.voidedAt),
  } as CampaignView;
}

export const viewOfBook = (book: Book): CampaignView => campaignView(book.campaign, book.items.values(), book.now);

export function announceCampaign(book: Book, type: Event['type'] & `campaign.${string}`): CampaignView {
  const view = viewOfBook(book);
  book.batch.announce(type, view);
  return view;
}

/** Call after an item's units have been taken. */
export function announceIfSoldOut(book: Book, item: Item): void {
  if (availableOf(item) === 0 && book.available === 0) announceCampaign(book, 'campaign.sold_out');
}
