import type { Random } from '../../support/random.js';
import type { Command, Ticket } from '../command.js';
import { takesPart } from '../model/erasure.js';
import type { Campaign } from '../model/records.js';
import { guests, regulars } from './buyers.js';
import { attempt, onOrder, payOut } from './order-commands.js';

/** Mostly one whose campaigns are over. */
export function buyerToErase(random: Random, campaigns: Campaign[]): string {
  const gone = guests.filter((buyerId) => {
    const own = campaigns.filter((campaign) => takesPart(campaign, buyerId));
    return own.length > 0 && own.every(({ ended }) => ended);
  });
  return random.pick(gone.length > 0 && random.percent(80) ? gone : random.pick([guests, guests, regulars]));
}

const ownPart = (campaign: Campaign, buyerId: string): Campaign => ({
  ...campaign,
  orders: campaign.orders.filter((order) => order.buyerId === buyerId),
  refunds: campaign.refunds.filter(({ payeeId }) => payeeId === buyerId),
});

export const payOutTo = (buyerId: string, campaigns: Campaign[]): Command[] =>
  campaigns.flatMap((campaign) => payOut(ownPart(campaign, buyerId)));

/** What may still be on its way when a buyer is erased. It has their id, their keys and the old ids of their tickets. */
export function stragglersOf(random: Random, buyerId: string, campaigns: Campaign[], tickets: Ticket[]): Command[] {
  const own = campaigns.map((campaign) => ownPart(campaign, buyerId));
  const orders = own.flatMap((campaign) => campaign.orders.map((order) => ({ campaign, order })));
  return random
    .shuffle(orders)
    .slice(0, 5)
    .flatMap(({ campaign, order }): Command[] => {
      const { id: campaignId } = campaign;
      const ticket = tickets.find(({ id }) => id === order.id);
      const request = JSON.parse(order.body ?? '{}');
      const again = { ...attempt(random, campaign, campaign), buyerId, key: order.key ?? null, request };
      return [
        onOrder(random, { ...campaign, orders: [order] }, ticket ? [ticket] : []),
        ticket
          ? { type: 'redeem', campaignId, ticket, attempt: again, outOfTime: false }
          : { type: 'claim', campaignId, attempt: again },
      ];
    });
}
