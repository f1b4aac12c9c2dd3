import type { LiveMessage, Order, ShownCampaign, Team } from '../../src/client/browser.js';
import type { Place } from '../../src/protocol/live.js';
import { isPast } from './server-clock.js';

export type Sale = Exclude<ShownCampaign, { kind: 'red_packet' }>;
export type Packet = Extract<ShownCampaign, { kind: 'red_packet' }>;
export type Status = ShownCampaign['status'];

/** All that the page has heard, by the socket or by calls. */
export interface View {
  campaign?: ShownCampaign;
  /** There is no such campaign, or none that this visitor may see. */
  missing?: boolean;
  buyerId?: string;
  /** Newest first. */
  orders: Order[];
  teams: Team[];
  place?: Place;
}

/** Answers and messages overtake each other, so the higher version wins. */
function merged<Entry extends Order | Team>(known: Entry[], heard: Entry[]): Entry[] {
  const byId = new Map(known.map((entry) => [entry.id, entry]));
  for (const entry of heard) if (entry.version >= (byId.get(entry.id)?.version ?? 0)) byId.set(entry.id, entry);
  return [...byId.values()].sort((one, other) => Date.parse(other.createdAt) - Date.parse(one.createdAt));
}

function restocked(campaign: ShownCampaign, message: LiveMessage & { type: 'stock' }): ShownCampaign {
  const { type: _, campaignId: __, ...stock } = message;
  if (!('items' in stock && 'items' in campaign)) return { ...campaign, ...stock } as Packet;
  const counts = new Map(stock.items.map((item) => [item.sku, item]));
  return { ...campaign, items: campaign.items.map((item) => ({ ...item, ...counts.get(item.sku) })) };
}

export function afterMessage(view: View, message: LiveMessage): View {
  switch (message.type) {
    case 'authenticated':
      return { ...view, buyerId: message.buyerId };
    case 'snapshot': {
      const [orders, teams] = [merged(view.orders, message.orders), merged(view.teams, message.teams)];
      return { ...view, campaign: message.campaign, missing: false, orders, teams };
    }
    case 'campaign':
      return { ...view, campaign: message.campaign };
    case 'stock':
      return { ...view, campaign: view.campaign && restocked(view.campaign, message) };
    case 'order':
      return { ...view, orders: merged(view.orders, [message.order]) };
    case 'team':
      return { ...view, teams: merged(view.teams, [message.team]) };
    case 'place':
      return { ...view, place: message };
    case 'error':
      return message.code === 'not_found' || message.code === 'invalid_request' ? { ...view, missing: true } : view;
    default:
      return view;
  }
}

/** The start and the end come by the clock, so nobody has to ask the server at those moments. */
export function statusOf({ status, startsAt, endsAt }: ShownCampaign): Status {
  if (status === 'voided') return status;
  if (isPast(endsAt)) return 'ended';
  return status === 'scheduled' && isPast(startsAt) ? 'live' : status;
}

export const isActive = ({ state }: Order): boolean => state === 'held' || state === 'paid';
