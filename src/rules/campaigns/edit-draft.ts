import type { CampaignEdit, NewCampaign } from '../../protocol/campaign-requests.js';
import type { CampaignView } from '../../protocol/campaigns.js';
import { Refusal } from '../../protocol/problems.js';
import type { Book } from '../book.js';
import { followClock } from '../catch-up.js';
import { kindOf } from '../kind.js';
import { campaignView } from './campaign-view.js';
import { items } from './item.js';
import { partsOf } from './outline.js';
import { planCampaign } from './plan-campaign.js';
import { publishRevision } from './revision.js';

/** The request that the draft would be made from now. Its items and waves may have been changed by other calls. */
function requestOfDraft(book: Book, edit: CampaignEdit): NewCampaign {
  const parts = kindOf(book).modules.map((module) => module.toRequest?.(book));
  return Object.assign({ ...book.campaign.draft, id: book.campaign.id }, ...parts, edit);
}

/** Nothing rests on a draft, so it is planned anew, and whatever its request left out gets its default anew too. */
export function editDraft(book: Book, edit: CampaignEdit): CampaignView | Refusal {
  const { batch, campaign } = book;
  const { id, sortKey, version, createdAt, creationKey } = campaign;
  const kind = kindOf(book);
  const planned = planCampaign(batch, { id, request: requestOfDraft(book, edit), key: undefined, kind });
  if (planned instanceof Refusal) return planned;

  for (const { type } of partsOf(kind.modules, campaign.terms))
    for (const row of [...book.loaded(type)]) batch.records.remove(type, row);
  book.items.clear();
  Object.assign(campaign, planned.campaign, { sortKey, version, createdAt, creationKey });
  for (const item of planned.items) {
    book.add(items, item);
    book.items.set(item.sku, item);
  }
  for (const change of planned.changes) change(book);
  publishRevision(book);
  followClock(book);
  book.availableBefore.clear();
  return campaignView(book);
}
