import type { LiveMessage, Order, Team } from '../../src/client/browser.js';
import { kindOf } from './kinds/kinds.js';
import type { View } from './view.js';

/** Answers and messages overtake each other, so the higher version wins. */
function merged<Entry extends Order | Team>(known: Entry[], heard: Entry[]): Entry[] {
  const byId = new Map(known.map((entry) => [entry.id, entry]));
  for (const entry of heard) if (entry.version >= (byId.get(entry.id)?.version ?? 0)) byId.set(entry.id, entry);
  return [...byId.values()].sort((one, other) => Date.parse(other.createdAt) - Date.parse(one.createdAt));
}

export function afterMessage(view: View, message: LiveMessage): View {
  switch (message.type) {
    case 'authenticated':
      return { ...view, buyerId: message.buyerId };
    case 'snapshot': {
      const [orders, teams] = [merged(view.orders, message.orders), merged(view.teams, message.teams)];
      return { ...view, campaign: message.campaign, missing: false, orders, teams };
    }
    case 'campaign': {
      const { campaign } = message;
      // After a gap, the next wave has a line of its own.
      return {
        ...view,
        campaign,
        place: 'wave' in campaign && campaign.nextWave && !campaign.wave ? undefined : view.place,
      };
    }
    case 'stock': {
      const { type: _, campaignId: __, ...stock } = message;
      return { ...view, campaign: view.campaign && kindOf(view.campaign.kind).restocked(view.campaign, stock) };
    }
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
