import type { Page } from '../database/page-of-rows.js';
import { DamagedCampaign } from '../ledger/books.js';
import { type CampaignView, nextTurnOf, toShown, viewersOf } from '../protocol/campaigns.js';
import { type Schedule, statusOf } from '../rules/campaigns/campaign.js';
import { fingerprint } from '../toolkit/fingerprint.js';

/** A campaign as anyone may see it, made into text once for all who will ask. */
export interface PublicCampaign {
  id: string;
  /** Leads past it, if it is on a page. */
  cursor: string | null;
  /** The members of its JSON object, but for `status`. */
  fields: string;
  schedule: Schedule;
  /** Set if only this audience may see the campaign. */
  viewers: string | undefined;
}

export interface PublicPage extends Page<PublicCampaign> {
  /** The same for as long as nothing in it changes. */
  digest: string;
  /** When a wave next opens or closes, and so the page must be read again. */
  goodUntil?: number;
}

type Entry = { campaign: CampaignView; cursor: string | null };

function toPublicCampaign({ campaign, cursor }: Entry): PublicCampaign {
  const { paused, voidedAt } = campaign;
  const { status, ...shown } = toShown(campaign);
  return {
    id: campaign.id,
    cursor,
    fields: JSON.stringify(shown).slice(1, -1),
    schedule: {
      startsAt: Date.parse(campaign.startsAt),
      endsAt: Date.parse(campaign.endsAt),
      paused,
      draft: null,
      ended: status === 'ended',
      voidedAt: voidedAt === null ? null : Date.parse(voidedAt),
    },
    viewers: viewersOf(campaign),
  };
}

/** With `onDamage`, a campaign that cannot be shown is left out. */
export function toPublicPage({ data, next }: Page<Entry>, onDamage?: (error: Error) => void): PublicPage {
  const campaigns = data.flatMap((entry) => {
    if (entry.campaign.status === 'draft') return [];
    try {
      return toPublicCampaign(entry);
    } catch {
      const damage = new DamagedCampaign(entry.campaign.id);
      if (!onDamage) throw damage;
      onDamage(damage);
      return [];
    }
  });
  const digest = fingerprint([
    campaigns.map(({ fields }) => fields),
    data.map(({ campaign }) => campaign.status),
    next,
  ]);
  const turns = data.flatMap(({ campaign }) => nextTurnOf(campaign) ?? []);
  return { data: campaigns, next, digest, goodUntil: turns.length > 0 ? Math.min(...turns) : undefined };
}

export function startOf(page: PublicPage, limit: number): PublicPage {
  if (page.data.length <= limit) return page;
  const data = page.data.slice(0, limit);
  return { data, next: (data.at(-1) as PublicCampaign).cursor, digest: page.digest };
}

/** The status follows the clock, so a view from before the start is right from the first millisecond of the sale. */
export const fieldsAt = ({ fields, schedule }: PublicCampaign, now: number): string =>
  `${fields},"status":"${statusOf(schedule, now)}"`;

/** Changes with the page, and also at the moment when the clock opens or ends one of its campaigns. */
export function versionAt({ data, digest }: PublicPage, now: number): string {
  let passed = 0;
  for (const { schedule } of data) passed += Number(schedule.startsAt <= now) + Number(schedule.endsAt <= now);
  return `${digest}-${passed}`;
}
