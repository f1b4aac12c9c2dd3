import { listOrders } from '../../ledger/queries/order-queries.js';
import { limits } from '../../protocol/limits.js';
import type { OrderView } from '../../protocol/orders.js';
import { notFound } from '../../protocol/problems.js';
import { type PacketShares, packetShares } from '../../protocol/shares.js';
import { orderView } from '../../rules/orders/order.js';
import { batchedLookup } from '../../toolkit/batched-lookup.js';
import { answer } from '../answers.js';
import type { Api, Services } from '../services.js';
import { withId } from './path-params.js';
import { visibleTo } from './visibility.js';

const noPacket = notFound('red packet');

const nameless = ({ id, amount, createdAt }: OrderView): PacketShares['first'][number] => ({ id, amount, createdAt });

export function shareRoutes(api: Api, services: Services): void {
  const { ledger, storefront } = services;

  async function read(campaignId: string): Promise<PacketShares | undefined> {
    const packet = await ledger.find.campaign(campaignId);
    if (packet?.kind !== 'red_packet') return undefined;
    const { data } = await listOrders(ledger.store, { campaignId, limit: limits.shownShares, order: 'oldest' });
    const best = packet.bestLuckOrderId && (await ledger.find.order(packet.bestLuckOrderId));
    return { first: data.map(nameless), bestLuck: best ? nameless(orderView(best)) : null };
  }

  // A packet's crowd shares one read, and packets take turns, so these lists never hold more than one connection.
  const sharesOf = batchedLookup(async (ids) => {
    const found = new Map<string, PacketShares | undefined>();
    for (const id of ids) found.set(id, await read(id));
    return found;
  });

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
