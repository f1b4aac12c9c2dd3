import type { Connections } from '../../database/database.js';
import { selectPage } from '../../database/page-of-rows.js';
import type { CampaignView } from '../../protocol/campaigns.js';
import { limits } from '../../protocol/limits.js';
import type { PacketShares } from '../../protocol/shares.js';
import type { Order } from '../../rules/orders/order.js';
import { toTimestamp } from '../../rules/timestamps.js';
import { sharedPages, usualLimit } from '../../toolkit/shared-pages.js';
import type { Store } from '../store.js';
import { orders } from '../tables.js';
import { orderListing } from './order-queries.js';

interface Find {
  campaign(id: string): Promise<CampaignView | undefined>;
  order(id: string): Promise<Order | undefined>;
}

const nameless = ({ id, amount, createdAt }: Order): PacketShares['first'][number] => ({
  id,
  amount,
  createdAt: toTimestamp(createdAt),
});

/** Gives a packet's shares as JSON, made once for all who share the read. Gives nothing for another kind of campaign. */
export function createShares(
  { database: { dialect } }: Store,
  connections: Connections,
  find: Find,
): (campaignId: string) => Promise<string | undefined> {
  function selectFirst(campaignId: string) {
    const query = { campaignId, limit: limits.shownShares, order: 'oldest' } as const;
    return selectPage(dialect, orders, query, orderListing(query));
  }

  async function describe(packet: CampaignView | undefined, first: Order[] = []): Promise<string | undefined> {
    if (packet?.kind !== 'red_packet') return undefined;
    const best = packet.bestLuckOrderId && (await find.order(packet.bestLuckOrderId));
    const shares: PacketShares = {
      first: first.slice(0, limits.shownShares).map(nameless),
      bestLuck: best ? nameless(best) : null,
    };
    return JSON.stringify(shares);
  }

  const read = sharedPages(40, async (queries: { id: string; limit: number }[]) => {
    const packets = await Promise.all(queries.map(({ id }) => find.campaign(id)));
    const firsts = await connections.read(queries.map(({ id }) => selectFirst(id)));
    return Promise.all(packets.map((packet, place) => describe(packet, firsts[place])));
  });
  return (id) => read({ id, limit: usualLimit });
}
