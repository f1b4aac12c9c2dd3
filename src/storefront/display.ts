import type { Page } from '../database/page-of-rows.js';
import { DamagedCampaign } from '../ledger/damaged-campaign.js';
import { type CampaignView, shownCampaign, viewersOf } from '../protocol/campaigns.js';
import { type Schedule, statusOf } from '../rules/campaigns/campaign.js';
import { fingerprint } from '../toolkit/fingerprint.js';

/** A campaign as anyone may see it, made into text once for all who will ask. */
export interface Display {
  id: string;
  /** Leads past it, if it is on a page. */
  cursor: string | null;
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

type Entry = { campaign: CampaignView; cursor: string | null };

function toDisplay({ campaign, cursor }: Entry): Display {
  const { paused, voidedAt } = campaign;
  const { status, ...shown } = shownCampaign.parse(campaign);
  return {
    id: campaign.id,
    cursor,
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
export function toShelf({ data, next }: Page<Entry>, onDamage?: (error: Error) => void): Shelf {
  const displays = data.flatMap((entry) => {
    try {
      return toDisplay(entry);
    } catch {
      const damage = new DamagedCampaign(entry.campaign.id);
      if (!onDamage) throw damage;
      onDamage(damage);
      return [];
    }
  });
  const digest = fingerprint([displays.map(({ fields }) => fields), data.map(({ campaign }) => campaign.status), next]);
  return { data: displays, next, digest };
}

export function startOf(shelf: Shelf, limit: number): Shelf {
  if (shelf.data.length <= limit) return shelf;
  const data = shelf.data.slice(0, limit);
  return { data, next: (data.at(-1) as Display).cursor, digest: shelf.digest };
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
