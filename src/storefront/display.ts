import type { Page } from '../database/page-of-rows.js';
import { DamagedCampaign } from '../ledger/damaged-campaign.js';
import { type CampaignView, shownCampaign, viewersOf } from '../protocol/campaigns.js';
import { type Schedule, statusOf } from '../rules/campaigns/campaign.js';
import { fingerprint } from '../toolkit/fingerprint.js';

/** A campaign as anyone may see it, made into text once for all who will ask. */
export interface Display {
  id: string;
  /** The members of its JSON object, but for `status`. */
  fields: string;
  schedule: Schedule;
  /** Set if only this audience may see the campaign. */
  viewers: string | undefined;
}

export interface Shelf extends Page<Display> {
  /** The same for as long as nothing in it changes. */
  digest: string;
}

function toDisplay(campaign: CampaignView): Display {
  const { paused, voidedAt } = campaign;
  const { status, ...shown } = shownCampaign.parse(campaign);
  return {
    id: campaign.id,
    fields: JSON.stringify(shown).slice(1, -1),
    schedule: {
      startsAt: Date.parse(campaign.startsAt),
      endsAt: Date.parse(campaign.endsAt),
      paused,
      ended: status === 'ended',
      voidedAt: voidedAt === null ? null : Date.parse(voidedAt),
    },
    viewers: viewersOf(campaign),
  };
}

/** With `onDamage`, a campaign that cannot be shown is left out. */
export function toShelf({ data, next }: Page<CampaignView>, onDamage?: (error: Error) => void): Shelf {
  const displays = data.flatMap((campaign) => {
    try {
      return toDisplay(campaign);
    } catch {
      if (!onDamage) throw new DamagedCampaign(campaign.id);
      onDamage(new DamagedCampaign(campaign.id));
      return [];
    }
  });
  const digest = fingerprint([displays.map(({ fields }) => fields), data.map(({ status }) => status), next]);
  return { data: displays, next, digest };
}

/** The status follows the clock, so a view from before the start is right from the first millisecond of the sale. */
export const fieldsAt = ({ fields, schedule }: Display, now: number): string =>
  `${fields},"status":"${statusOf(schedule, now)}"`;

/** Changes with the shelf, and also at the moment when the clock opens or ends one of its campaigns. */
export function versionAt({ data, digest }: Shelf, now: number): string {
  let passed = 0;
  for (const { schedule } of data) passed += Number(schedule.startsAt <= now) + Number(schedule.endsAt <= now);
  return `${digest}-${passed}`;
}
