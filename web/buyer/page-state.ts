import type { ShownCampaign } from '../../src/client/browser.js';
import type { Text } from '../shared/language.js';
import type { Purchase } from './purchase/use-purchase.js';
import type { Timetable } from './timetable.js';
import type { Connection, Status } from './view.js';

/** Which units of a campaign go to those who have entered a line: all, or those that come back once it has sold out. */
export type Line = 'for_all_units' | 'once_sold_out';

/** What every part of a loaded page works from. */
export interface PageState<Campaign extends ShownCampaign = ShownCampaign> extends Connection {
  campaign: Campaign;
  /** By the server's clock, now. */
  status: Status;
  timetable: Timetable;
  line: Line | undefined;
  purchase: Purchase;
  /** The names of those that the token has. */
  identities: string[];
  invitedTeamId: string | undefined;
}

export const closedLabels: Record<Exclude<Status, 'live'>, Text> = {
  scheduled: ['Starts soon', '即将开始'],
  paused: ['Paused', '活动暂停中'],
  ended: ['Ended', '活动已结束'],
  voided: ['Called off', '活动已取消'],
};

export const opensAt = ({ campaign, timetable }: PageState): string =>
  timetable.later[0]?.startsAt ?? campaign.startsAt;

/** A waiting room takes buyers in before the start, and between waves. */
export const admitsEarly = ({ status, campaign }: PageState): boolean =>
  status === 'scheduled' && Boolean(campaign.protection?.waitingRoom);
