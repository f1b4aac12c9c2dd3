/** Where a buyer stands in the database. The records follow from their declarations. */
import type { Database } from '../database/database.js';
import { containing } from '../database/statement.js';
import { select, selectText } from '../database/table.js';
import { kinds } from '../kinds/kinds.js';
import { references } from '../kinds/red-packet/reference.js';
import { recordTypesOf } from '../ledger/record-types.js';
import { type Campaign, campaigns } from '../rules/campaigns/campaign.js';
import { modulesOf } from '../rules/kind.js';
import { paymentsOfOrder } from '../rules/orders/payment.js';
import { refundRequests } from '../rules/orders/refund-request.js';
import { type AnyRow, defineLookup, type Lookup, type RecordType } from '../rules/records/record-type.js';

export type BuyerType = RecordType<AnyRow> & { buyer: string };

export const buyerTypes = recordTypesOf(modulesOf(kinds)).filter((type): type is BuyerType => type.buyer !== undefined);

/** These are found through the buyer's orders, as an index by buyer would slow a sale. */
export const ofOrders: Lookup<AnyRow>[] = [
  paymentsOfOrder,
  defineLookup(refundRequests, { by: ['campaignId', 'orderId'], rest: ['idempotencyKey'] }),
];

export const indexedTypes = buyerTypes.filter((type) => !ofOrders.some((lookup) => lookup.type === type));

export const isSentBy = ({ terms }: Campaign, buyerId: string): boolean =>
  (terms as { senderId?: string } | null)?.senderId === buyerId;

/** The newest first. Drafts are among them, and those that are being cleared away. */
export async function readSentPackets(database: Database, buyerId: string): Promise<Campaign[]> {
  const { sql, params } = containing('terms', JSON.stringify(buyerId));
  const found = await database.read([
    select(campaigns, `WHERE id IN (SELECT campaign_id FROM ${references.name} WHERE reference = ?)`, buyerId),
    // These two have no references.
    select(campaigns, `WHERE ended = 0 AND draft IS NOT NULL AND ${sql}`, ...params),
    select(campaigns, `WHERE due_at > 0 AND deleted = 1 AND ${sql}`, ...params),
  ]);
  const byId = new Map(found.flat().map((campaign) => [campaign.id, campaign]));
  return [...byId.values()]
    .filter((campaign) => isSentBy(campaign, buyerId))
    .sort((one, other) => (one.sortKey < other.sortKey ? 1 : -1));
}

// These start from the few audiences and rooms, and probe each by its key.
const audiencesOf = `SELECT a.id FROM onrush_audiences a
  WHERE (SELECT count(*) FROM onrush_list_members m WHERE m.list_id = a.list_id AND m.buyer_id = ?) > 0`;
const linesOf = `SELECT r.campaign_id FROM onrush_rooms r
  WHERE (SELECT count(*) FROM onrush_arrivals a WHERE a.campaign_id = r.campaign_id AND a.buyer_id = ?) > 0`;

/** `lines` are those of waiting rooms. */
export async function readMemberships(database: Database, buyerId: string) {
  const [audienceIds, lines] = await database.read([selectText(audiencesOf, buyerId), selectText(linesOf, buyerId)]);
  return { audienceIds, lines };
}
