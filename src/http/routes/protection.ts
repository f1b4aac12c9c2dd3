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
    summary: 'Get a captcha',
    description:
      `A challenge is for one buyer and one campaign, and lasts ${limits.challengeSeconds} seconds. A buyer ` +
      'can get and solve it before the start. The shop can ask for a buyer, by sending `buyerId`.\n\n' +
      'The first answer that is checked uses the challenge up, right or wrong. A refusal such as ' +
      '`not_started` does not. After `captcha_failed`, get a new challenge. If too many buyers are waiting ' +
      'for an image, the answer is 503 `busy`.',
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
    description:
      `Answers 201 with a pass, which lasts ${limits.passSeconds} seconds, or 202 with a place in the ` +
      'waiting room. The shop can ask for a buyer, by sending `buyerId` and any `identities`.\n\n' +
      "A buyer who could not claim gets the claim's refusal instead, such as `not_started` or " +
      '`not_eligible`. Once every unit on sale is sold, everybody gets `sold_out`, with `nextWaveAt` if a ' +
      'wave is still to come. A waiting list or a draw goes on giving passes, whatever the stock. If the buyer ' +
      'has already won, the refusal lists their orders in `orderIds`, unless `perBuyerLimit` is null.\n\n' +
      'To join a team after `endsAt`, between waves or in a sold-out wave, send its `teamId`. The buyer ' +
      'then skips the waiting room, and gets a pass for that team only.\n\n' +
      'In a waiting room, the first request joins the line. Later requests write nothing to the database. ' +
      'Admission does not expire: a buyer who returns late gets a pass whenever the line is moving. If you ' +
      'move the start of an open sale into the future, everybody is shuffled again at the new start. A wave ' +
      'that follows a gap has a new line with its own shuffle, and earlier passes do not work in it. Waves ' +
      'with no gap between them share one line. A line is deleted a day after `endsAt`.',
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
