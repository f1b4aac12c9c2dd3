import { findings, searchQuery } from '../../protocol/search.js';
import { search } from '../../search/search.js';
import type { Api, Services } from '../services.js';
import { routesUnder } from './route.js';

export function searchRoutes(api: Api, services: Services): void {
  routesUnder(api, 'Orders')('GET', '/v1/search', {
    operationId: 'search',
    summary: 'Find orders, their money and their failed deliveries by any id or reference',
    description:
      'The id of an order, a ticket, a payment or a refund finds that order. So does the reference of a ' +
      "payment, a refund or a payout. A team's id finds the team, and the orders of all who have had a seat. An " +
      "entry's id finds the order that it won, or else its campaign.\n\n" +
      "A buyer's id finds their newest orders, the red packets that they sent and the campaigns that they " +
      "entered. A campaign's id, or a red packet's `senderId` or `fundingReference`, finds the campaign. To " +
      'find a campaign by a part of its title or id, use `GET /v1/campaigns?q=…`.',
    querystring: searchQuery,
    response: { 200: findings },
    handle: ({ query }) => search(services, query.q),
  });
}
