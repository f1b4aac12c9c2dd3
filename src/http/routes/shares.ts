import { createShareQuery } from '../../kinds/red-packet/share-queries.js';
import { notFound } from '../../protocol/problems.js';
import { packetShares } from '../../protocol/shares.js';
import { withJsonText } from '../answers/answers.js';
import type { Api, Services } from '../services.js';
import { routesUnder } from './route.js';
import { maySee } from './visibility.js';

const noPacket = notFound('red packet');

export function shareRoutes(api: Api, services: Services): void {
  const route = routesUnder(api, 'Orders');
  const [forShop, forCrowd] = [createShareQuery(services.ledger, false), createShareQuery(services.ledger, true)];

  route('GET', '/v1/campaigns/:id/shares', {
    operationId: 'listShares',
    summary: "List a red packet's first shares and its best luck, without their owners",
    config: { access: 'buyer' },
    response: { 200: packetShares },
    async handle(request, reply) {
      const { id } = request.params;
      const shares = (await maySee(request, id, services)) && (await (request.isShop ? forShop : forCrowd)(id));
      return shares ? withJsonText(reply, shares) : noPacket;
    },
  });
}
