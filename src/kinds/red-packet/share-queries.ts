import { selectPage } from '../../database/page-of-rows.js';
import type { Ledger } from '../../ledger/ledger.js';
import { ofRealCampaigns } from '../../ledger/queries/list-records.js';
import { orderListing } from '../../ledger/queries/order-queries.js';
import { limits } from '../../protocol/limits.js';
import type { PacketShares } from '../../protocol/shares.js';
import { toTimestamp } from '../../protocol/time.js';
import { type Order, orders } from '../../rules/orders/order.js';
import { sharedPages, usualLimit } from '../../toolkit/shared-pages.js';

const nameless = ({ id, amount, createdAt }: Order): PacketShares['first'][number] => ({
  id,
  amount,
  createdAt: toTimestamp(createdAt),
});

/** Gives a packet's shares as JSON, made once for all who share the read. Gives nothing for another kind of campaign. */
export type ShareQuery = (campaignId: string) => Promise<string | undefined>;

export function createShareQuery(ledger: Ledger, forCrowd: boolean): ShareQuery {
  const { database } = ledger;
  const [connections, find] = forCrowd ? [database.crowd, ledger.findForCrowd] : [database, ledger.find];

  function selectFirst(campaignId: string) {
    const query = { campaignId, limit: limits.shownShares, order: 'oldest' } as const;
    return selectPage(database.dialect, orders, query, ofRealCampaigns(orders, orderListing(query)));
  }

  async function describe(bestLuckOrderId: string | null, first: Order[]): Promise<string> {
    const best = bestLuckOrderId && (await find.order(bestLuckOrderId));
    const shares: PacketShares = {
      first: first.slice(0, limits.shownShares).map(nameless),
      bestLuck: best ? nameless(best) : null,
    };
    return JSON.stringify(shares);
  }

  const read = sharedPages(40, async (queries: { id: string; limit: number }[]) => {
    const found = await Promise.all(queries.map(({ id }) => find.campaign(id)));
    const packets = found.filter((campaign) => campaign?.kind === 'red_packet');
    const firsts = await connections.read(packets.map(({ id }) => selectFirst(id)));
    const texts = new Map(
      packets.map(({ id, bestLuckOrderId }, place) => [id, describe(bestLuckOrderId, firsts[place] as Order[])]),
    );
    return Promise.all(queries.map(({ id }) => texts.get(id)));
  });
  return (id) => read({ id, limit: usualLimit });
}
