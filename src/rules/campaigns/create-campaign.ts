import type { CampaignView } from '../../protocol/campaigns.js';
import { Refusal } from '../../protocol/problems.js';
import { Book } from '../book.js';
import { followClock } from '../catch-up.js';
import type { Operation } from '../command.js';
import { audiencesIn } from './audience.js';
import { campaigns } from './campaign.js';
import { announceCampaign, campaignView } from './campaign-view.js';
import { items } from './item.js';
import { partsOf } from './outline.js';
import { type NewOfKind, planCampaign } from './plan-campaign.js';
import { needsOfKey, recallKey, rememberKey } from './request-key.js';

export interface Created {
  campaign: CampaignView;
  replayed: boolean;
}

export const stillBeingDeleted = new Refusal('busy', 'A campaign with this id is still being deleted. Ask again.');

export const createCampaign: Operation<NewOfKind, Created> = {
  creates: true,
  weight: ({ request }) => 10 + ('items' in request ? request.items.length : 0),

  needs: needsOfKey,
  namesAudiences: ({ kind, request }) => audiencesIn(kind, request),

  decide(book, { key }) {
    const recalled = recallKey(book.batch, key);
    if (recalled === 'new') return new Refusal('already_exists', 'A campaign with this id exists already.');
    return recalled === 'repeat' ? { campaign: campaignView(book), replayed: true } : recalled;
  },

  decideMissing(batch, creation, books) {
    const { id, key, kind } = creation;
    if ([...batch.records.loaded(campaigns, id)].length > 0) return stillBeingDeleted;
    const recalled = recallKey(batch, key);
    if (recalled instanceof Refusal) return recalled;
    const planned = planCampaign(batch, creation);
    if (planned instanceof Refusal) return planned;

    for (const part of partsOf(kind.modules)) batch.records.expectNone(part, { campaignId: id });
    batch.records.add(campaigns, planned.campaign);
    for (const item of planned.items) batch.records.add(items, item);
    const book = new Book(batch, planned.campaign, kind);
    books.set(id, book);
    for (const change of planned.changes) change(book);
    rememberKey(batch, key);
    announceCampaign(book, 'campaign.created');
    followClock(book);
    // Units that a first wave releases at once have never been out of stock.
    book.availableBefore.clear();
    return { campaign: campaignView(book), replayed: false };
  },
};
