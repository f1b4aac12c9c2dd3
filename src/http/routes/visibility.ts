import type { FastifyRequest } from 'fastify';
import type { Display } from '../../storefront/display.js';
import type { Services } from '../services.js';

/** Leaves out the campaigns whose view is restricted to an audience that the caller is not in. */
export async function visibleTo(
  { isShop, buyerId }: FastifyRequest,
  displays: Display[],
  { isMember }: Services,
): Promise<Display[]> {
  if (isShop || displays.every(({ viewers }) => viewers === undefined)) return displays;
  const allowed = await Promise.all(
    displays.map(({ viewers }) => viewers === undefined || (buyerId !== undefined && isMember(viewers, buyerId))),
  );
  return displays.filter((_, place) => allowed[place]);
}

/** False as well if there is no such campaign. */
export async function maySee(request: FastifyRequest, campaignId: string, services: Services): Promise<boolean> {
  if (request.isShop) return (await services.ledger.find.campaign(campaignId)) !== undefined;
  const { shelf } = await services.storefront.likelyCampaign(campaignId);
  return (await visibleTo(request, shelf.data, services)).length > 0;
}
