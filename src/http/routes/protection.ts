import { limits } from '../../protocol/limits.js';
import { Refusal } from '../../protocol/problems.js';
import { challenge, challengeRequest, pass, passRequest, standing } from '../../protocol/protection.js';
import type { Api, Services } from '../services.js';
import { actingBuyer } from './acting-buyer.js';
import { routesUnder } from './route.js';

export function protectionRoutes(api: Api, { entrance }: Services): void {
  const route = routesUnder(api, 'Protection');

  route('POST', '/v1/campaigns/:id/challenges', {
    operationId: 'createChallenge',
    summary: 'Get a captcha, which its first answer spends',
    config: { access: 'buyer', limit: 'challenges', changesNothing: true },
    bodyLimit: limits.buyerBodyBytes,
    body: challengeRequest.nullish(),
    response: { 201: challenge },
    handle(request) {
      const buyerId = actingBuyer(request, request.body ?? {});
      return buyerId instanceof Refusal ? buyerId : entrance.challenge(request.params.id, buyerId);
    },
  });

  route('POST', '/v1/campaigns/:id/passes', {
    operationId: 'createPass',
    summary: 'Get the path to claim at, or a place in the waiting room',
    config: { access: 'buyer', limit: 'passes' },
    bodyLimit: limits.buyerBodyBytes,
    body: passRequest.nullish(),
    response: { 201: pass, 202: standing },
    async handle(request, reply) {
      const body = request.body ?? {};
      const buyerId = actingBuyer(request, body);
      if (buyerId instanceof Refusal) return buyerId;
      const outcome = await entrance.pass(
        request.params.id,
        { buyerId, byShop: request.isShop, identitiesInToken: request.identities },
        body,
      );
      if (outcome instanceof Refusal) return outcome;
      reply.code('path' in outcome ? 201 : 202);
      return outcome;
    },
  });
}
