import type { CampaignView } from '../../protocol/campaigns.js';
import type { Event } from '../../protocol/events.js';
import { toTimestamp, toTimestampOrNull } from '../../protocol/time.js';
import type { Book } from '../book.js';
import { kindOf } from '../kind.js';
import { statusOf } from './campaign.js';

export function campaignView(book: Book): CampaignView {
  const { campaign, now } = book;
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
    ...Object.assign({}, ...kindOf(book).modules.map((module) => module.view?.(book))),
    createdAt: toTimestamp(campaign.createdAt),
    voidedAt: toTimestampOrNull(campaign.voidedAt),
  } as CampaignView;
}

export function announceCampaign(book: Book, type: Event['type'] & `campaign.${string}`): CampaignView {
  const view = campaignView(book);
  book.batch.announce(type, view);
  return view;
}
