/**
 * Throwaway copies of campaigns.
 *
 * A copy's own row is removed first, under the lock that its batches take, so no order is added afterwards. The other
 * rows go in slices, which keep no real sale waiting. Its items go last: while they are there with no campaign, any
 * process can see that a removal was cut short, and finish it.
 */
import { deleteInSlices } from '../../database/in-slices.js';
import { newId } from '../../database/sortable-ids.js';
import { statement } from '../../database/statement.js';
import { selectText } from '../../database/table.js';
import type { CampaignView } from '../../protocol/campaigns.js';
import { Refusal } from '../../protocol/problems.js';
import { isRehearsal, rehearsalPrefix } from '../../protocol/rehearsals.js';
import { campaigns } from '../../rules/campaigns/campaign.js';
import { createCampaign } from '../../rules/campaigns/create-campaign.js';
import { items } from '../../rules/campaigns/item.js';
import { noCampaign } from '../../rules/decide.js';
import { modulesOf } from '../../rules/kind.js';
import type { Lanes } from '../batches/lanes.js';
import { eventBatches } from '../events/event-batches.js';
import type { SharedReads } from '../queries/shared-reads.js';
import { recordTypesOf } from '../record-types.js';
import type { Store } from '../store.js';
import { noRehearsal, rehearsalOf, renewRehearsal } from './copy.js';
import { eventPrefixOf } from './set-apart.js';

/** No character of an id sorts after the tilde. */
const idsStartingWith = (prefix: string): string[] => [prefix, `${prefix}~`];

export class Rehearsals {
  constructor(
    private readonly store: Store,
    private readonly lanes: Lanes,
    private readonly find: SharedReads,
  ) {}

  async open(campaignId: string): Promise<CampaignView | Refusal> {
    const original = await this.find.campaign(campaignId);
    if (!original) return noCampaign;
    const now = this.store.database.now();
    const id = rehearsalPrefix + newId(now);
    const kind = this.store.kinds[original.kind];
    const request = rehearsalOf(kind, original, id, now);
    const made = await this.lanes.submit(createCampaign, id, { id, request, key: undefined, kind, isCopy: true });
    return made instanceof Refusal ? made : made.campaign;
  }

  async renew(id: string): Promise<CampaignView | Refusal> {
    return isRehearsal(id) ? this.lanes.submit(renewRehearsal, id, undefined) : noRehearsal;
  }

  /** A copy that is gone already is no fault, so the call can be repeated. */
  async remove(id: string, stopping?: AbortSignal): Promise<Refusal | undefined> {
    if (!isRehearsal(id)) return noRehearsal;
    const { database, outlines, kinds } = this.store;
    await database.query('wait', statement(`DELETE FROM ${campaigns.name} WHERE id = ?`, id));
    outlines.delete(id);
    const events = { sql: 'id > ? AND id < ?', params: idsStartingWith(eventPrefixOf(id)) };
    await deleteInSlices(database, { table: eventBatches.name, where: events, rowsAtOnce: 100 }, stopping);
    const others = recordTypesOf(modulesOf(kinds)).filter((type) => type !== campaigns && type !== items);
    for (const type of others.concat(items)) {
      const by = type.columnOf(type.key.at(-1) as string);
      await deleteInSlices(
        database,
        { table: type.name, of: [type.columnOf(type.campaign), id], by, rowsAtOnce: 500 },
        stopping,
      );
    }
    return undefined;
  }

  /** Removes the copies whose lease has run out, and what is left of those whose removal was cut short. */
  async removeAbandoned(stopping: AbortSignal): Promise<void> {
    const { database } = this.store;
    const leaseEnd = `SELECT ends_at FROM ${campaigns.name} c WHERE c.id = i.campaign_id`;
    const abandoned = `SELECT DISTINCT campaign_id FROM ${items.name} i
      WHERE campaign_id > ? AND campaign_id < ? AND COALESCE((${leaseEnd}), 0) < ${database.dialect.clock}`;
    for (const id of await database.query('read', selectText(abandoned, ...idsStartingWith(rehearsalPrefix))))
      await this.remove(id, stopping);
  }
}
