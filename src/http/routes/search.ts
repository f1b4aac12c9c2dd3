import { findings, searchQuery } from '../../protocol/search.js';
import { search } from '../../search/search.js';
import type { Api, Services } from '../services.js';
import { routesUnder } from './route.js';

export function searchRoutes(api: Api, services: Services): void {
  routesUnder(api, 'Orders')('GET', '/v1/search', {
    operationId: 'search',
    summary: 'Find orders, their money and their failed deliveries by any id or reference',
    description:
      "It takes the id of an order, a ticket, a buyer, a team, a campaign, a payment or a refund; the reference of a payment, a refund or a payout; or a red packet's `senderId` or `fundingReference`.",
    querystring: searchQuery,
    response: { 200: findings },
    handle: ({ query }) => search(services, query.q),
  });
}
