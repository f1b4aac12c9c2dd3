import type { FastifyRequest } from 'fastify';
import type { PublicCampaign } from '../../storefront/public-page.js';
import type { Services } from '../services.js';

/** Leaves out the campaigns whose view is restricted to an audience that the caller is not in. */
export async function visibleTo(
  { isShop, buyerId }: FastifyRequest,
  campaigns: PublicCampaign[],
  { isMember }: Services,
): Promise<PublicCampaign[]> {
  if (isShop || campaigns.every(({ viewers }) => viewers === undefined)) return campaigns;
  const allowed = await Promise.all(
    campaigns.map(({ viewers }) => viewers === undefined || (buyerId !== undefined && isMember(viewers, buyerId))),
  );
  return campaigns.filter((_, place) => allowed[place]);
}

/** False as well if there is no such campaign. */
export async function maySee(request: FastifyRequest, campaignId: string, services: Services): Promise<boolean> {
  if (request.isShop) return (await services.ledger.find.campaign(campaignId)) !== undefined;
  const { page } = await services.storefront.likelyCampaign(campaignId);
  return (await visibleTo(request, page.data, services)).length > 0;
}
