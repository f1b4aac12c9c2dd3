import type { FastifyReply, FastifyRequest } from 'fastify';
import { campaignQuery, storefrontCampaign, storefrontPage } from '../../protocol/campaigns.js';
import { noCampaign } from '../../rules/decide.js';
import type { Showing } from '../../storefront/storefront.js';
import { refuse } from '../answers.js';
import type { Api, Services } from '../services.js';
import { withId } from './path-params.js';
import { visibleTo } from './visibility.js';

const tags = ['Storefront'];
const config = { access: 'anyone' } as const;

export function storefrontRoutes(api: Api, services: Services): void {
  const { storefront } = services;

  async function show(request: FastifyRequest, reply: FastifyReply, { data }: Showing) {
    const restricted = data.some(({ viewers }) => viewers !== undefined);
    reply.header('cache-control', restricted ? 'private, no-store' : 'public, max-age=0');
    return (await visibleTo(request, data, services)).map(({ shown }) => shown);
  }

  api.get(
    '/v1/storefront',
    {
      config,
      schema: {
        tags,
        operationId: 'listStorefront',
        summary: 'List the listed campaigns',
        querystring: campaignQuery,
        response: { 200: storefrontPage },
      },
    },
    async (request, reply) => {
      const showing = await storefront.listed(request.query);
      // Membership cannot be checked while the database is away, and the rest of the page can still be shown.
      const unrestricted = () => showing.data.filter(({ viewers }) => viewers === undefined).map(({ shown }) => shown);
      return show(request, reply, showing).then(
        (data) => ({ ...showing, data }),
        () => ({ ...showing, data: unrestricted(), stale: true }),
      );
    },
  );

  api.get(
    '/v1/storefront/:id',
    {
      config,
      schema: {
        tags,
        operationId: 'getStorefront',
        summary: 'Read the public view of a campaign',
        params: withId,
        response: { 200: storefrontCampaign },
      },
    },
    async (request, reply) => {
      const showing = await storefront.campaign(request.params.id);
      const [shown] = await show(request, reply, showing);
      return shown ? { ...shown, serverTime: showing.serverTime, stale: showing.stale } : refuse(reply, noCampaign);
    },
  );
}
