import { randomBytes } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { Readable } from 'node:stream';
import Fastify, { type FastifySchemaCompiler, type onRequestHookHandler } from 'fastify';
import type { ZodTypeProvider } from 'fastify-type-provider-zod';
import type { Logger } from 'pino';
import type { z } from 'zod';
import { describeIssues } from '../protocol/describe-issues.js';
import { limits } from '../protocol/limits.js';
import { notFound } from '../protocol/problems.js';
import { refuse } from './answers/answers.js';
import { handleFailure, handleMalformedRequest, Refused, type ReportFailure } from './answers/failures.js';
import { addApiReference } from './api-reference/api-reference.js';
import { createAuthentication } from './callers/authentication.js';
import { createBuyerTokenVerifier, type Jwks } from './callers/buyer-tokens.js';
import type { IsTrustedProxy } from './callers/client-address.js';
import { allowOrigins } from './callers/cors.js';
import { ruleOf } from './callers/permissions.js';
import { limitRate } from './callers/rate-limiting.js';
import type { RootKeys } from './callers/root-keys.js';
import { measureCapacity } from './door/capacity.js';
import { Door, noRoute } from './door/door.js';
import { dropSlowPeers } from './door/slow-peers.js';
import { liveSockets, SocketAwareRequest } from './live/sockets.js';
import { logAnswer } from './monitoring/log-answer.js';
import { type Metrics, measureAnswers } from './monitoring/metrics.js';
import { recordActivity } from './monitoring/record-activity.js';
import { acceptJson, refuseBody } from './requests/json-body.js';
import { prependHook } from './route-hooks.js';
import { audienceRoutes } from './routes/audiences.js';
import { buyerRoutes } from './routes/buyers.js';
import { campaignRoutes } from './routes/campaigns.js';
import { claimRoutes } from './routes/claims.js';
import { deadLetterRoutes } from './routes/dead-letters.js';
import { drawRoutes } from './routes/draws.js';
import { entryRoutes } from './routes/entries.js';
import { exportRoutes } from './routes/exports.js';
import { healthRoutes } from './routes/health.js';
import { importRoutes } from './routes/imports.js';
import { itemRoutes } from './routes/items.js';
import { keyRoutes } from './routes/keys.js';
import { moneyRoutes } from './routes/money.js';
import { operatorRoutes } from './routes/operators.js';
import { orderRoutes } from './routes/orders.js';
import { pageRoutes } from './routes/pages.js';
import { protectionRoutes } from './routes/protection.js';
import { rehearsalRoutes } from './routes/rehearsals.js';
import { reportRoutes } from './routes/reports.js';
import { searchRoutes } from './routes/search.js';
import { sessionRoutes } from './routes/session.js';
import { settingsRoutes } from './routes/settings.js';
import { shareRoutes } from './routes/shares.js';
import { statsRoutes } from './routes/stats.js';
import { storefrontRoutes } from './routes/storefront.js';
import { subscriptionRoutes } from './routes/subscriptions.js';
import { systemRoutes } from './routes/system.js';
import { teamRoutes } from './routes/teams.js';
import type { Api, Services } from './services.js';

declare module 'fastify' {
  interface FastifyInstance {
    /** For a failure that comes when its answer has begun. */
    reportFailure: ReportFailure;
    door: Door;
  }
}

export interface ServerOptions {
  rootKeys: RootKeys;
  buyerSecret: string;
  previousBuyerSecret: string | undefined;
  jwks: Jwks | undefined;
  corsOrigins: string[] | undefined;
  version: string;
  logger: Logger;
  reportFailure: ReportFailure;
  metrics: Metrics;
  trustProxy: IsTrustedProxy | undefined;
  /** A worker answers only about its own health. */
  healthOnly: boolean;
}

const routes = [
  campaignRoutes,
  itemRoutes,
  statsRoutes,
  claimRoutes,
  protectionRoutes,
  orderRoutes,
  moneyRoutes,
  reportRoutes,
  searchRoutes,
  teamRoutes,
  entryRoutes,
  drawRoutes,
  shareRoutes,
  storefrontRoutes,
  buyerRoutes,
  audienceRoutes,
  importRoutes,
  exportRoutes,
  settingsRoutes,
  subscriptionRoutes,
  systemRoutes,
  deadLetterRoutes,
  rehearsalRoutes,
  keyRoutes,
  operatorRoutes,
  sessionRoutes,
  pageRoutes,
];

const nothingHere = notFound('resource');

const compileValidator: FastifySchemaCompiler<z.ZodType> = ({ schema, httpPart }) => {
  if (httpPart === 'headers') return () => true;
  return (input) => {
    // A body that is streamed is checked as it is read.
    if (input instanceof Readable) return true;
    const { data, error } = schema.safeParse(input);
    if (!error) return { value: data };
    // A path that could not be anything's id names nothing.
    return { error: new Refused(httpPart === 'params' ? nothingHere : describeIssues(error.issues)) };
  };
};

const sendAnyRefusal: onRequestHookHandler = ({ refusal }, reply, done) =>
  refusal ? reply.send(refuse(reply, refusal)) : done();

function createRequestIds(): (request: { headers: Record<string, unknown> }) => string {
  const prefix = `${randomBytes(6).toString('hex')}-`;
  let count = 0;
  return ({ headers }) => {
    const given = headers['x-request-id'];
    return typeof given === 'string' && /^[\w.:-]{1,128}$/.test(given) ? given : prefix + ++count;
  };
}

export async function createServer(services: Services, options: ServerOptions): Promise<Api> {
  const { version, logger, reportFailure, metrics, healthOnly, jwks, corsOrigins } = options;
  const onFailure = handleFailure(reportFailure);
  const api = Fastify({
    http: {
      IncomingMessage: SocketAwareRequest as typeof IncomingMessage,
      headersTimeout: limits.slowPeerSeconds * 1000,
      connectionsCheckingInterval: 1000,
    },
    bodyLimit: limits.bodyBytes,
    // Room for an id of 128 characters, each of four percent-encoded bytes.
    routerOptions: { maxParamLength: 2048 },
    requestTimeout: limits.requestSeconds * 1000,
    trustProxy: options.trustProxy ?? false,
    return503OnClosing: false,
    genReqId: createRequestIds(),
    frameworkErrors: onFailure,
    clientErrorHandler: handleMalformedRequest,
  }).withTypeProvider<ZodTypeProvider>();

  dropSlowPeers(api.server);
  const door = new Door(api.server, measureCapacity());
  api.setValidatorCompiler(compileValidator);
  // Answers are typed by their schemas and checked against them in the tests, and not again for each request.
  api.setSerializerCompiler(() => (body) => JSON.stringify(body));
  api.setErrorHandler(onFailure).decorate('reportFailure', reportFailure).decorate('door', door);
  api.setNotFoundHandler(async (_, reply) => refuse(reply, noRoute));
  acceptJson(api);

  api.decorateRequest('isShop', false).decorateRequest('buyerId', undefined).decorateRequest('identities', undefined);
  api
    .decorateRequest('actor', undefined)
    .decorateRequest('scopes', undefined)
    .decorateRequest('session', undefined)
    .decorateRequest('openRequest', undefined);
  measureAnswers(api, metrics);
  api.addHook('onRequest', (request, reply, done) => {
    request.arrivedAtMs = performance.now();
    reply.header('x-request-id', request.id);
    door.enter.call(api, request, reply, done);
  });
  api.addHook('onSend', door.leave);
  // What comes before the hooks for routes below is open to all: preflights and the API reference.
  if (corsOrigins) await allowOrigins(api, corsOrigins);
  // After the origins, so that a page of another origin can read the refusal.
  api.addHook('onRequest', sendAnyRefusal).addHook('preValidation', sendAnyRefusal);
  await addApiReference(api, version);

  const verifyHs256 = createBuyerTokenVerifier(options.buyerSecret, options.previousBuyerSecret);
  const verifyBuyerToken =
    jwks && !healthOnly
      ? await (await import('./callers/jwks.js')).alsoFromJwks(verifyHs256, jwks, logger)
      : verifyHs256;
  const authenticate = createAuthentication(options.rootKeys, verifyBuyerToken, services.access);
  api.addHook('onRoute', (route) => {
    const rule = ruleOf(route);
    const { limit = rule.access === 'buyer' || rule.access === 'anyone' ? 'reads' : undefined, logged } =
      route.config ?? {};
    const identify = authenticate(rule);
    route.config = { ...route.config, identify };
    if (limit) prependHook(route, 'onRequest', limitRate(services.rateLimits, limit));
    // A body may take minutes to arrive, and the key or the session may have been ended meanwhile.
    if (rule.changes && rule.access === 'shop')
      prependHook(route, 'preHandler', async (request, reply) => {
        const refusal = await identify(request, reply);
        return refusal && reply.send(refuse(reply, refusal));
      });
    if (rule.changes && !route.schema?.body) prependHook(route, 'preValidation', refuseBody);
    if (logged || logger.isLevelEnabled('debug')) prependHook(route, 'onResponse', logAnswer(logger));
  });
  recordActivity(api, services.access.activity, reportFailure);
  healthRoutes(api, services, metrics);
  if (healthOnly) return api;
  for (const addRoutes of routes) addRoutes(api, services);
  liveSockets(api, services, verifyBuyerToken);
  return api;
}
