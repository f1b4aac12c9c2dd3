import type { Database } from '../database/database.js';
import { timeOfId } from '../database/sortable-ids.js';
import type { Statement } from '../database/statement.js';
import { selectText } from '../database/table.js';
import { eventBatches } from '../ledger/events/event-batches.js';
import type { SubscriptionHealth, SubscriptionView } from '../protocol/subscriptions.js';
import { toTimestampOrNull } from '../protocol/time.js';
import { campaigns } from '../rules/campaigns/campaign.js';

/** The id of the oldest failed delivery in that state, of the subscription `s`. */
export const oldestFailure = (state: 'retrying' | 'dead'): string =>
  `(SELECT min(id) FROM onrush_deliveries WHERE subscription_id = s.id AND state = '${state}')`;

const nextEvents = `(SELECT created_at FROM ${eventBatches.name} WHERE last_position > s.position ORDER BY last_position LIMIT 1)`;

const timeIn = (cell: unknown, read: (text: string) => number): string | null =>
  toTimestampOrNull(cell === null ? null : read(String(cell)));

const selectTimes = (id: string): Statement<Omit<SubscriptionHealth, 'unknownCampaignIds'>> => ({
  sql: `SELECT last_success_at, ${nextEvents}, ${oldestFailure('retrying')}, ${oldestFailure('dead')}
    FROM onrush_subscriptions s WHERE id = ?`,
  params: [id],
  decode: ([success, waiting, retrying, dead]) => ({
    lastSuccessAt: timeIn(success, Number),
    waitingSince: timeIn(waiting, Number),
    failingSince: timeIn(retrying, timeOfId),
    hasDeadDeliveries: dead !== null,
  }),
});

/** In two round trips, however many they are. One that has been deleted meanwhile is left out. */
export async function withHealth(database: Database, views: SubscriptionView[]): Promise<SubscriptionView[]> {
  if (views.length === 0) return views;
  const named = [...new Set(views.flatMap(({ campaignIds }) => campaignIds ?? []))];
  const { sql, param } = database.dialect.among(named);
  const selectKnown = selectText(`SELECT id FROM ${campaigns.name} WHERE id ${sql}`, param);
  const known = new Set(named.length > 0 ? await database.query('read', selectKnown) : []);
  const times = await database.read(views.map(({ id }) => selectTimes(id)));
  return views.flatMap((view, place) => {
    const unknownCampaignIds = view.campaignIds?.filter((id) => !known.has(id)) ?? [];
    return (times[place] ?? []).map((own) => ({ ...view, health: { ...own, unknownCampaignIds } }));
  });
}
