import type { FastifyReply, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { campaignQuery, storefrontCampaign, storefrontPage } from '../../protocol/campaigns.js';
import { noCampaign } from '../../rules/decide.js';
import { toTimestamp } from '../../rules/timestamps.js';
import { fieldsAt, versionAt } from '../../storefront/display.js';
import type { Showing } from '../../storefront/storefront.js';
import { refuse, withJsonText } from '../answers/answers.js';
import type { Api, Services } from '../services.js';
import { withId } from './path-params.js';
import { visibleTo } from './visibility.js';

const tags = ['Storefront'];
const config = { access: 'anyone', limit: 'views' } as const;
const notModified = z.undefined().describe('The copy that `If-None-Match` names is still good.');

/** A copy has `serverTime` in it, and a countdown would go wrong if an old one were confirmed. */
const tagLifetimeMs = 2000;

const freshness = (now: number, stale: boolean): string => `"serverTime":"${toTimestamp(now)}","stale":${stale}`;

/** Sets the headers for caches, and gives whether the caller's own copy will do. */
function isCopyGood({ headers }: FastifyRequest, reply: FastifyReply, { shelf, readAt, now, stale }: Showing): boolean {
  const restricted = shelf.data.some(({ viewers }) => viewers !== undefined);
  reply.header('cache-control', restricted ? 'private, no-store' : 'public, max-age=0, s-maxage=1');
  if (restricted || stale || shelf.data.length === 0) return false;
  const version = versionAt(shelf, now);
  const [, copyVersion, copyAt] = /"([\w-]+)\.(\d+)"/.exec(headers['if-none-match'] ?? '') ?? [];
  const good = copyVersion === version && now - Number(copyAt) < tagLifetimeMs;
  reply.header('etag', `W/"${version}.${good ? copyAt : readAt}"`);
  return good;
}

export function storefrontRoutes(api: Api, services: Services): void {
  const { storefront } = services;

  api.get(
    '/v1/storefront',
    {
      config,
      schema: {
        tags,
        operationId: 'listStorefront',
        summary: 'List the listed campaigns',
        querystring: campaignQuery,
        response: { 200: storefrontPage, 304: notModified },
      },
    },
    async (request, reply) => {
      const showing = await storefront.listed(request.query);
      if (isCopyGood(request, reply, showing)) return reply.code(304).send(undefined);
      const { shelf, now } = showing;
      const visible = await visibleTo(request, shelf.data, services).catch(() => undefined);
      // Membership cannot be checked while the database is away, and the rest of the page can still be shown.
      const displays = visible ?? shelf.data.filter(({ viewers }) => viewers === undefined);
      const data = displays.map((display) => `{${fieldsAt(display, now)}}`).join();
      const rest = freshness(now, showing.stale || !visible);
      return withJsonText(reply, `{"data":[${data}],"next":${JSON.stringify(shelf.next)},${rest}}`);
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
        response: { 200: storefrontCampaign, 304: notModified },
      },
    },
    async (request, reply) => {
      const showing = await storefront.campaign(request.params.id);
      if (isCopyGood(request, reply, showing)) return reply.code(304).send(undefined);
      const { shelf, now, stale } = showing;
      const [display] = await visibleTo(request, shelf.data, services);
      if (!display) return refuse(reply, noCampaign);
      return withJsonText(reply, `{${fieldsAt(display, now)},${freshness(now, stale)}}`);
    },
  );
}
