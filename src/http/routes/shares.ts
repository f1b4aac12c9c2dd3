import { createShareQuery } from '../../kinds/red-packet/share-queries.js';
import { notFound } from '../../protocol/problems.js';
import { packetShares } from '../../protocol/shares.js';
import { refuse, withJsonText } from '../answers/answers.js';
import type { Api, Services } from '../services.js';
import { withId } from './path-params.js';
import { maySee } from './visibility.js';

const noPacket = notFound('red packet');

export function shareRoutes(api: Api, services: Services): void {
  const [forShop, forCrowd] = [createShareQuery(services.ledger, false), createShareQuery(services.ledger, true)];

  api.get(
    '/v1/campaigns/:id/shares',
    {
      config: { access: 'buyer' },
      schema: {
        tags: ['Orders'],
        operationId: 'listShares',
        summary: "List a red packet's first shares and its best luck, without their owners",
        params: withId,
        response: { 200: packetShares },
      },
    },
    async (request, reply) => {
      const { id } = request.params;
      const shares = (await maySee(request, id, services)) && (await (request.isShop ? forShop : forCrowd)(id));
      return shares ? withJsonText(reply, shares) : refuse(reply, noPacket);
    },
  );
}
