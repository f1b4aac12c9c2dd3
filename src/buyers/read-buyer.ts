import type { Database } from '../database/database.js';
import { selectText } from '../database/table.js';
import { teamById, teamView } from '../kinds/group-buy/team.js';
import { listReferences } from '../kinds/red-packet/reference-queries.js';
import { findRows } from '../ledger/find-rows.js';
import { listOrders, readOrdersWithMoney } from '../ledger/queries/order-queries.js';
import type { BuyerView } from '../protocol/buyers.js';
import { limits } from '../protocol/limits.js';
import { campaignById } from '../rules/campaigns/campaign.js';
import { refunds, refundView } from '../rules/orders/refund.js';
import { defineLookup, type Lookup } from '../rules/records/record-type.js';

const newest = { order: 'newest', limit: limits.pageSize } as const;

const refundsOfCampaign = defineLookup(refunds, { index: 'by_campaign', by: ['campaignId'], rest: ['id'] });

const keysOf = (ids: (string | null)[]): string[][] => [...new Set(ids)].flatMap((id) => (id === null ? [] : [[id]]));

// These start from the few audiences and rooms, and probe each by its key.
const audiencesOf = `SELECT a.id FROM onrush_audiences a
  WHERE (SELECT count(*) FROM onrush_list_members m WHERE m.list_id = a.list_id AND m.buyer_id = ?) > 0`;
const linesOf = `SELECT r.campaign_id FROM onrush_rooms r
  WHERE (SELECT count(*) FROM onrush_arrivals a WHERE a.campaign_id = r.campaign_id AND a.buyer_id = ?) > 0`;

/** A buyer of whom nothing is stored has empty lists. */
export async function readBuyer(database: Database, id: string): Promise<Omit<BuyerView, 'block'>> {
  const find = async <Row>(lookup: Lookup<Row>, ids: (string | null)[]): Promise<Row[]> =>
    keysOf(ids).length > 0 ? database.query('read', findRows(database.dialect, lookup, keysOf(ids))) : [];
  const [orders, named, [audienceIds, lines]] = await Promise.all([
    listOrders(database, { ...newest, buyerId: id }),
    listReferences(database, newest, id),
    database.read([selectText(audiencesOf, id), selectText(linesOf, id)]),
  ]);
  const [withMoney, teams, campaigns] = await Promise.all([
    readOrdersWithMoney(
      database,
      orders.data.map((order) => order.id),
    ),
    find(
      teamById,
      orders.data.map(({ teamId }) => teamId),
    ),
    find(
      campaignById,
      named.data.map(({ campaignId }) => campaignId),
    ),
  ]);
  const sentPacketIds = campaigns
    .filter(({ terms }) => 'senderId' in terms && terms.senderId === id)
    .map((packet) => packet.id);
  const remainders = await find(refundsOfCampaign, sentPacketIds);
  return {
    id,
    orders: orders.data,
    payments: withMoney.flatMap(({ payments }) => payments),
    refunds: [...withMoney.flatMap((order) => order.refunds), ...remainders.map(refundView)],
    teams: teams.map(teamView),
    sentPacketIds,
    audienceIds: audienceIds.sort(),
    waitingIn: [...new Set(lines.map((line) => line.split('.')[0] as string))].sort(),
    more: orders.next !== null || named.next !== null,
  };
}
