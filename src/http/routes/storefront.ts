import type { FastifyReply, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { storefrontCampaign, storefrontPage, storefrontQuery } from '../../protocol/campaigns.js';
import { toTimestamp } from '../../protocol/time.js';
import { noCampaign } from '../../rules/decide.js';
import { fieldsAt, versionAt } from '../../storefront/public-page.js';
import type { CachedPage } from '../../storefront/storefront.js';
import { withJsonText } from '../answers/answers.js';
import type { Api, Services } from '../services.js';
import { routesUnder } from './route.js';
import { visibleTo } from './visibility.js';

const config = { access: 'anyone', limit: 'views' } as const;
const notModified = z.undefined().describe('The copy that `If-None-Match` names is still good.');

const caching =
  'The answer comes from a cache. It is at most a second old, or else marked `stale`. `status` and `serverTime` ' +
  'are always current. While the database is away, the last good view is given as `stale`. An id with no such ' +
  'view gets 503, not 404.\n\n' +
  'Public answers carry `Cache-Control: public, max-age=0, s-maxage=1`, and each shared cache may add a second to ' +
  'their age. An `ETag` is confirmed with 304 for two seconds only. An answer that involves a restricted campaign ' +
  'is `private, no-store`.';

/** A copy has `serverTime` in it, and a countdown would go wrong if an old one were confirmed. */
const tagLifetimeMs = 2000;

const freshness = (now: number, stale: boolean): string => `"serverTime":"${toTimestamp(now)}","stale":${stale}`;

/** Sets the headers for caches, and gives whether the caller's own copy will do. */
function isCopyGood(
  { headers }: FastifyRequest,
  reply: FastifyReply,
  { page, readAt, now, stale }: CachedPage,
): boolean {
  const restricted = page.data.some(({ viewers }) => viewers !== undefined);
  reply.header('cache-control', restricted ? 'private, no-store' : 'public, max-age=0, s-maxage=1');
  if (restricted || stale || page.data.length === 0) return false;
  const version = versionAt(page, now);
  const [, copyVersion, copyAt] = /"([\w-]+)\.(\d+)"/.exec(headers['if-none-match'] ?? '') ?? [];
  const good = copyVersion === version && now - Number(copyAt) < tagLifetimeMs;
  reply.header('etag', `W/"${version}.${good ? copyAt : readAt}"`);
  return good;
}

export function storefrontRoutes(api: Api, services: Services): void {
  const route = routesUnder(api, 'Storefront');
  const { storefront } = services;

  route('GET', '/v1/storefront', {
    operationId: 'listStorefront',
    summary: 'List the listed campaigns',
    description: `Drafts and voided campaigns are left out. Add \`status=live\` for those on sale now.\n\n${caching}`,
    config,
    querystring: storefrontQuery,
    response: { 200: storefrontPage, 304: notModified },
    async handle(request, reply) {
      const cached = await storefront.listed(request.query);
      if (isCopyGood(request, reply, cached)) return reply.code(304).send(undefined);
      const { page, now } = cached;
      const visible = await visibleTo(request, page.data, services).catch(() => undefined);
      // Membership cannot be checked while the database is away, and the rest of the page can still be shown.
      const campaigns = visible ?? page.data.filter(({ viewers }) => viewers === undefined);
      const data = campaigns.map((campaign) => `{${fieldsAt(campaign, now)}}`).join();
      const rest = freshness(now, cached.stale || !visible);
      return withJsonText(reply, `{"data":[${data}],"next":${JSON.stringify(page.next)},${rest}}`);
    },
  });

  route('GET', '/v1/storefront/:id', {
    operationId: 'getStorefront',
    summary: 'Read the public view of a campaign',
    description: caching,
    config,
    response: { 200: storefrontCampaign, 304: notModified },
    async handle(request, reply) {
      const cached = await storefront.campaign(request.params.id);
      if (isCopyGood(request, reply, cached)) return reply.code(304).send(undefined);
      const { page, now, stale } = cached;
      const [campaign] = await visibleTo(request, page.data, services);
      if (!campaign) return noCampaign;
      return withJsonText(reply, `{${fieldsAt(campaign, now)},${freshness(now, stale)}}`);
    },
  });
}
