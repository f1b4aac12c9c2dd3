/**
 * Throwaway copies of campaigns.
 *
 * A copy's own row is removed first, under the lock that its batches take, so no order is added afterwards. The other
 * rows go in slices, which keep no real sale waiting. Its items go last: while they are there with no campaign, any
 * process can see that a removal was cut short, and finish it.
 */
import { newId } from '../../database/sortable-ids.js';
import { statement } from '../../database/statement.js';
import { selectText } from '../../database/table.js';
import type { CampaignView } from '../../protocol/campaigns.js';
import { Refusal } from '../../protocol/problems.js';
import { isRehearsal, rehearsalPrefix } from '../../protocol/rehearsals.js';
import { noRehearsal, rehearsalOf, renewRehearsal } from '../../rules/campaigns/rehearsal.js';
import { noCampaign } from '../../rules/decide.js';
import type { Ledger } from '../ledger.js';
import { campaigns, items, orders, refunds, requestKeys, teams } from '../tables.js';

const rowsAtOnce = 500;

/** No character of an id sorts after the tilde. */
const idsOfCopies = [rehearsalPrefix, `${rehearsalPrefix}~`];

export class Rehearsals {
  constructor(readonly ledger: Ledger) {}

  async open(campaignId: string): Promise<CampaignView | Refusal> {
    const original = await this.ledger.find.campaign(campaignId);
    if (!original) return noCampaign;
    const now = this.ledger.store.database.now();
    const made = await this.ledger.createCampaign(rehearsalOf(original, rehearsalPrefix + newId(now), now), undefined);
    return made instanceof Refusal ? made : made.campaign;
  }

  async renew(id: string): Promise<CampaignView | Refusal> {
    return isRehearsal(id) ? this.ledger.lanes.submit(renewRehearsal, id, undefined) : noRehearsal;
  }

  /** A copy that is gone already is no fault, so the call can be repeated. */
  async remove(id: string, stopping?: AbortSignal): Promise<Refusal | undefined> {
    if (!isRehearsal(id)) return noRehearsal;
    const { database, outlines } = this.ledger.store;
    await database.query('wait', statement(`DELETE FROM ${campaigns.name} WHERE id = ?`, id));
    outlines.delete(id);
    // A packet that has ended has a refund.
    for (const { name } of [orders, teams, refunds]) await this.#removeRows(name, id, stopping);
    if (stopping?.aborted) return undefined;
    await database.query('write', statement(`DELETE FROM ${requestKeys.name} WHERE scope = ?`, id));
    await database.query('write', statement(`DELETE FROM ${items.name} WHERE campaign_id = ?`, id));
    return undefined;
  }

  /** Removes the copies whose lease has run out, and what is left of those whose removal was cut short. */
  async removeAbandoned(stopping: AbortSignal): Promise<void> {
    const { database } = this.ledger.store;
    const leaseEnd = `SELECT ends_at FROM ${campaigns.name} c WHERE c.id = i.campaign_id`;
    const abandoned = `SELECT DISTINCT campaign_id FROM ${items.name} i
      WHERE campaign_id > ? AND campaign_id < ? AND COALESCE((${leaseEnd}), 0) < ${database.dialect.clock}`;
    for (const id of await database.query('read', selectText(abandoned, ...idsOfCopies)))
      await this.remove(id, stopping);
  }

  async #removeRows(table: string, id: string, stopping?: AbortSignal): Promise<void> {
    const { database } = this.ledger.store;
    const copy = database.dialect.among([id]);
    const slice = `SELECT id FROM ${table} WHERE campaign_id ${copy.sql} AND id > ? ORDER BY campaign_id, id LIMIT ${rowsAtOnce}`;
    for (let after = ''; !stopping?.aborted; ) {
      const ids = await database.query('read', selectText(slice, copy.param, after));
      if (ids.length === 0) return;
      const { sql, param } = database.dialect.among(ids);
      await database.query('write', {
        ...statement(`DELETE FROM ${table} WHERE id ${sql}`, param),
        planEachTime: true,
      });
      after = ids.at(-1) as string;
    }
  }
}
