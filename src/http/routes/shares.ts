import { createSharesOf } from '../../ledger/queries/packet-shares.js';
import { notFound } from '../../protocol/problems.js';
import { packetShares } from '../../protocol/shares.js';
import { answer } from '../answers.js';
import type { Api, Services } from '../services.js';
import { withId } from './path-params.js';
import { visibleTo } from './visibility.js';

const noPacket = notFound('red packet');

export function shareRoutes(api: Api, services: Services): void {
  const { ledger, storefront } = services;
  const sharesOf = createSharesOf(ledger);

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
      const visible = await visibleTo(request, (await storefront.likelyCampaign(id)).shelf.data, services);
      return answer(reply, (visible.length > 0 && (await sharesOf(id))) || noPacket);
    },
  );
}
