import type { Client, Entry, LiveMessage, Order, ShownCampaign, Team } from '../../src/client/browser.js';
import type { Place } from '../../src/protocol/live.js';
import { isPast } from './server-clock.js';
import type { Timetable } from './timetable.js';

/** To buyers a draft does not exist, and a preview shows it as published. */
export type Status = Exclude<ShownCampaign['status'], 'draft'>;

/** All that the page has heard, by the socket or by calls. */
export interface View {
  campaign?: ShownCampaign;
  /** There is no such campaign, or none that this visitor may see. */
  missing?: boolean;
  buyerId?: string;
  /** Newest first. */
  orders: Order[];
  teams: Team[];
  entries: Entry[];
  place?: Place;
}

export const emptyView: View = { orders: [], teams: [], entries: [] };

export interface Connection {
  client: Client;
  view: View;
  /** Takes what a call has found out, as if the socket had told it. */
  hear(message: LiveMessage): void;
  /** `expired` stands for any token that the server does not take. */
  login: 'valid' | 'none' | 'expired';
  expire(): void;
  /** Neither the socket nor a call gets through. */
  offline: boolean;
  /** The socket is up. */
  isLive: boolean;
  isPreview: boolean;
}

/**
 * The start and the end come by the clock, so nobody has to ask the server at those moments.
 * To a buyer, a gap between waves is like the time before the start, and the end of the last wave is the end.
 */
export function statusOf({ status, startsAt, endsAt }: ShownCampaign, { started, present, later }: Timetable): Status {
  if (status === 'voided') return status;
  if (isPast(endsAt)) return 'ended';
  if (status === 'paused' || status === 'ended') return status;
  if (present) return 'live';
  if (later.length > 0) return 'scheduled';
  if (started.length > 0) return 'ended';
  return status === 'live' || isPast(startsAt) ? 'live' : 'scheduled';
}

export const isOver = (status: Status): status is 'ended' | 'voided' => status === 'ended' || status === 'voided';

/** Its time to pay is over. The server keeps its units for a while yet, in case a payment is on its way. */
export const isLapsing = ({ state, expiresAt }: Order): boolean => state === 'held' && isPast(expiresAt as string);

export const isPayable = (order: Order): boolean => order.state === 'held' && !isLapsing(order);

export const isWaiting = ({ state }: Entry): boolean => state === 'waiting';

export const isActive = ({ state }: Order): boolean => state === 'held' || state === 'paid';
