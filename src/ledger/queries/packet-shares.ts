import { limits } from '../../protocol/limits.js';
import type { OrderView } from '../../protocol/orders.js';
import type { PacketShares } from '../../protocol/shares.js';
import { orderView } from '../../rules/orders/order.js';
import { batchedLookup } from '../../toolkit/batched-lookup.js';
import type { Ledger } from '../ledger.js';
import { listOrders } from './order-queries.js';

const nameless = ({ id, amount, createdAt }: OrderView): PacketShares['first'][number] => ({ id, amount, createdAt });

async function readShares({ find, store }: Ledger, campaignId: string): Promise<PacketShares | undefined> {
  const packet = await find.campaign(campaignId);
  if (packet?.kind !== 'red_packet') return undefined;
  const { data } = await listOrders(store, { campaignId, limit: limits.shownShares, order: 'oldest' });
  const best = packet.bestLuckOrderId && (await find.order(packet.bestLuckOrderId));
  return { first: data.map(nameless), bestLuck: best ? nameless(orderView(best)) : null };
}

/** A packet's crowd shares one read, and packets take turns, so these lists never hold more than one connection. */
export const createSharesOf = (ledger: Ledger): ((campaignId: string) => Promise<PacketShares | undefined>) =>
  batchedLookup(async (ids) => {
    const found = new Map<string, PacketShares | undefined>();
    for (const id of ids) found.set(id, await readShares(ledger, id));
    return found;
  });
