import type { FastifyRequest } from 'fastify';
import { z } from 'zod';
import { admitClaim } from '../../admission/admit-claim.js';
import { bulkClaimAnswer, bulkClaimRequest, type ClaimRequest, claimRequest, quote } from '../../protocol/claims.js';
import { limits } from '../../protocol/limits.js';
import { order, ticket } from '../../protocol/orders.js';
import { invalidField, Refusal } from '../../protocol/problems.js';
import type { Claim } from '../../rules/claims/claim.js';
import { claimInBulk, claimUnits } from '../../rules/claims/claim-units.js';
import { quoteClaim } from '../../rules/claims/quote-claim.js';
import { answer, refuse } from '../answers.js';
import { idempotencyKeyOf, keyHeader } from '../request-headers.js';
import type { Api, Services } from '../services.js';
import { withId } from './path-params.js';

const tags = ['Claims'];
const forBuyers = { config: { access: 'buyer' }, bodyLimit: limits.buyerBodyBytes } as const;
const claimSchema = { tags, params: withId, body: claimRequest.nullish() };

const noBuyer = invalidField('buyerId', 'is needed when the shop claims for a buyer');
const keyForAll = invalidField('Idempotency-Key', 'does not apply here: give each claim its own idempotencyKey');
const otherBuyer = new Refusal('forbidden', 'A buyer cannot act for another.');

export function claimRoutes(api: Api, { ledger: { lanes }, settings, intake }: Services): void {
  function claimOf(request: FastifyRequest, body: ClaimRequest, idempotencyKey: string | null): Claim | Refusal {
    const buyerId = request.buyerId ?? body.buyerId;
    if (buyerId == null) return noBuyer;
    if (body.buyerId != null && body.buyerId !== buyerId) return otherBuyer;
    return admitClaim(settings.current, { buyerId, byShop: request.isShop, idempotencyKey }, body);
  }

  api.post(
    '/v1/campaigns/:id/claims',
    {
      ...forBuyers,
      schema: {
        ...claimSchema,
        operationId: 'claim',
        summary: 'Claim units, a share or a seat',
        description:
          'Answers 201 with a new order, 202 with a ticket if intake is queued, and 200 with what a repeat has already.',
        headers: keyHeader,
        response: { 200: z.union([order, ticket]), 201: order, 202: ticket },
      },
    },
    async (request, reply) => {
      const claim = claimOf(request, request.body ?? {}, idempotencyKeyOf(request));
      if (claim instanceof Refusal) return refuse(reply, claim);
      const { id } = request.params;
      const outcome = await (intake?.claim(id, claim) ?? lanes.submit(claimUnits, id, claim));
      if (outcome instanceof Refusal) return refuse(reply, outcome);
      reply.code(outcome.replayed ? 200 : outcome.order.state === 'queued' ? 202 : 201);
      return outcome.order;
    },
  );

  api.post(
    '/v1/campaigns/:id/quote',
    {
      ...forBuyers,
      schema: {
        ...claimSchema,
        operationId: 'quote',
        summary: 'Price and judge a claim, holding nothing',
        response: { 200: quote },
      },
    },
    async (request, reply) => {
      const claim = claimOf(request, request.body ?? {}, null);
      return answer(reply, claim instanceof Refusal ? claim : await lanes.submit(quoteClaim, request.params.id, claim));
    },
  );

  api.post(
    '/v1/campaigns/:id/bulk-claims',
    {
      bodyLimit: limits.bulkBodyBytes,
      schema: {
        tags,
        operationId: 'claimInBulk',
        summary: 'Claim for many buyers, in the order given',
        params: withId,
        body: bulkClaimRequest,
        response: { 200: bulkClaimAnswer },
      },
    },
    async ({ params, body, headers }, reply) => {
      if ('idempotency-key' in headers) return refuse(reply, keyForAll);
      const claims = body.claims.map((claim) =>
        admitClaim(
          settings.current,
          { buyerId: claim.buyerId, byShop: true, idempotencyKey: claim.idempotencyKey ?? null },
          claim,
        ),
      );
      const outcomes = await lanes.submit(claimInBulk, params.id, claims);
      if (outcomes instanceof Refusal) return refuse(reply, outcomes);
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
