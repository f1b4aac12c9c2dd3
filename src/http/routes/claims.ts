import type { FastifyReply, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { quoteClaim } from '../../kinds/sale/quote-claim.js';
import { bulkClaimAnswer, bulkClaimRequest, claimDescription, claimRequest, quote } from '../../protocol/claims.js';
import { limits } from '../../protocol/limits.js';
import { type OrderView, order, type TicketView, ticket } from '../../protocol/orders.js';
import { busy, invalidField, Refusal } from '../../protocol/problems.js';
import { claimInBulk, claimUnits } from '../../rules/claims/claim-units.js';
import { refuse, sayUnchanged } from '../answers/answers.js';
import { keyHeader } from '../requests/request-headers.js';
import type { Api, Services } from '../services.js';
import { actingBuyer } from './acting-buyer.js';
import { type ClaimCall, claimIn, refusalCounter } from './claim-call.js';
import { routesUnder, withId } from './route.js';

const tags = ['Claims'];
const claimSchema = {
  tags,
  params: withId,
  body: claimRequest.nullish(),
  description: claimDescription,
  headers: keyHeader,
  response: { 200: z.union([order, ticket]), 201: order, 202: ticket },
};

const keyForAll = invalidField('Idempotency-Key', 'does not apply here: give each claim its own idempotencyKey');

export function claimRoutes(api: Api, services: Services): void {
  const { ledger, admitClaim, intake, claimCounter } = services;
  const route = routesUnder(api, 'Claims');

  const countRefused = refusalCounter(services);

  function countRefusedInBulk(request: FastifyRequest, refusal: Refusal): void {
    const claims = (request.body as { claims?: unknown } | null | undefined)?.claims;
    const count = Array.isArray(claims) ? Math.min(claims.length, limits.bulkClaims) : 1;
    if (count > 0) countRefused(request, refusal, count);
  }

  const claiming = {
    config: { access: 'buyer', limit: 'claims', onRefused: countRefused },
    bodyLimit: limits.buyerBodyBytes,
  } as const;

  async function claim(request: ClaimCall, reply: FastifyReply): Promise<OrderView | TicketView> {
    const { id } = request.params;
    const admitted = claimIn(request, services);
    if (admitted instanceof Refusal) return refuse(reply, admitted);
    const outcome = await (intake?.claim(id, admitted) ?? ledger.submit(claimUnits, id, admitted));
    if (outcome instanceof Refusal) return refuse(reply, outcome);
    if (outcome.replayed) sayUnchanged(reply);
    reply.code(outcome.replayed ? 200 : outcome.order.state === 'queued' ? 202 : 201);
    return outcome.order;
  }

  // Claims go to Fastify itself, as `routesUnder` would cost each of them another promise.
  api.post(
    '/v1/campaigns/:id/claims',
    { ...claiming, schema: { ...claimSchema, operationId: 'claim', summary: 'Claim units, a share or a seat' } },
    claim,
  );

  api.post(
    '/v1/campaigns/:id/claims/:pass',
    {
      ...claiming,
      schema: {
        ...claimSchema,
        operationId: 'claimWithPass',
        summary: "Claim at a pass's path",
        params: withId.extend({ pass: z.string() }),
      },
    },
    claim,
  );

  route('POST', '/v1/campaigns/:id/quote', {
    operationId: 'quote',
    summary: 'Price and judge a claim, holding nothing',
    config: { access: 'buyer', changesNothing: true },
    bodyLimit: limits.buyerBodyBytes,
    body: claimRequest.nullish(),
    response: { 200: quote },
    handle(request) {
      const body = request.body ?? {};
      const buyerId = actingBuyer(request, body);
      if (buyerId instanceof Refusal) return buyerId;
      const claimant = {
        buyerId,
        byShop: request.isShop,
        identitiesInToken: request.identities,
        hasPass: true,
        idempotencyKey: null,
      };
      return ledger.submit(quoteClaim, request.params.id, admitClaim(request.params.id, claimant, body));
    },
  });

  api.post(
    '/v1/campaigns/:id/bulk-claims',
    {
      bodyLimit: limits.bulkBodyBytes,
      config: { needs: 'orders', onRefused: countRefusedInBulk },
      // Under overload, parsing large bodies only to refuse them would take the time that the admitted ones need.
      preParsing({ params, headers }, reply, _, done) {
        const isSmall = Number(headers['content-length']) <= limits.buyerBodyBytes;
        if (isSmall || !ledger.isShedding(params.id)) done();
        else reply.send(refuse(reply, busy));
      },
      schema: {
        tags,
        operationId: 'claimInBulk',
        summary: 'Claim for many buyers, in the order given',
        description:
          'Each claim is judged like a single one. To make a repeat safe, give each its own `idempotencyKey`.',
        params: withId,
        body: bulkClaimRequest,
        response: { 200: bulkClaimAnswer },
      },
    },
    async ({ params, body, headers }, reply) => {
      if ('idempotency-key' in headers) return refuse(reply, keyForAll);
      const claims = body.claims.map((claim) =>
        admitClaim(
          params.id,
          { buyerId: claim.buyerId, byShop: true, hasPass: true, idempotencyKey: claim.idempotencyKey ?? null },
          claim,
        ),
      );
      const outcomes = await ledger.submit(claimInBulk, params.id, claims);
      if (outcomes instanceof Refusal) return refuse(reply, outcomes);
      for (const outcome of outcomes)
        if (outcome instanceof Refusal) claimCounter.countRefused(params.id, outcome.code);
      const wins = outcomes.filter((outcome) => !(outcome instanceof Refusal));
      if (wins.length > 0 && wins.every((win) => 'replayed' in win && win.replayed)) sayUnchanged(reply);
      return {
        results: outcomes.map((outcome) =>
          outcome instanceof Refusal
            ? { code: outcome.code, detail: outcome.detail, ...outcome.particulars }
            : { order: outcome.order },
        ),
      };
    },
  );
}
