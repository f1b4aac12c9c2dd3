import { limits } from '../../protocol/limits.js';
import { Refusal } from '../../protocol/problems.js';
import { challenge, challengeRequest, pass, passRequest, standing } from '../../protocol/protection.js';
import { answer, refuse } from '../answers/answers.js';
import type { Api, Services } from '../services.js';
import { actingBuyer } from './acting-buyer.js';
import { withId } from './path-params.js';

const common = { tags: ['Protection'], params: withId };

export function protectionRoutes(api: Api, { entrance }: Services): void {
  api.post(
    '/v1/campaigns/:id/challenges',
    {
      config: { access: 'buyer', limit: 'challenges', changesNothing: true },
      bodyLimit: limits.buyerBodyBytes,
      schema: {
        ...common,
        operationId: 'createChallenge',
        summary: 'Get a captcha, which its first answer spends',
        body: challengeRequest.nullish(),
        response: { 201: challenge },
      },
    },
    async (request, reply) => {
      const buyerId = actingBuyer(request, request.body?.buyerId);
      return answer(
        reply.code(201),
        buyerId instanceof Refusal ? buyerId : await entrance.challenge(request.params.id, buyerId),
      );
    },
  );

  api.post(
    '/v1/campaigns/:id/passes',
    {
      config: { access: 'buyer', limit: 'passes' },
      bodyLimit: limits.buyerBodyBytes,
      schema: {
        ...common,
        operationId: 'createPass',
        summary: 'Get the path to claim at, or a place in the waiting room',
        body: passRequest.nullish(),
        response: { 201: pass, 202: standing },
      },
    },
    async (request, reply) => {
      const body = request.body ?? {};
      const buyerId = actingBuyer(request, body.buyerId);
      if (buyerId instanceof Refusal) return refuse(reply, buyerId);
      const outcome = await entrance.pass(request.params.id, { buyerId, byShop: request.isShop }, body);
      if (outcome instanceof Refusal) return refuse(reply, outcome);
      reply.code('path' in outcome ? 201 : 202);
      return outcome;
    },
  );
}
