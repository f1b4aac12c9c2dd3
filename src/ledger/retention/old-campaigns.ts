import { backgroundOf } from '../../database/background-share.js';
import { selectText } from '../../database/table.js';
import { dayMs } from '../../protocol/time.js';
import { campaigns } from '../../rules/campaigns/campaign.js';
import { retireCampaign } from '../../rules/campaigns/delete-campaign.js';
import type { Ledger } from '../ledger.js';

const campaignsAtOnce = 100;

/** Takes the time by which a campaign was over, three times. */
export const overBy = 'ended = 1 AND deleted = 0 AND (ends_at <= ? OR voided_at <= ?) AND COALESCE(ended_at, 0) <= ?';

/** Deletes the campaigns that have been over for `retainDays`, with nothing outstanding. Gives how many. */
export async function retireCampaigns(
  ledger: Ledger,
  retainDays: () => number | null,
  stopping: AbortSignal,
): Promise<number> {
  const { database } = ledger;
  const days = retainDays();
  if (days === null) return 0;
  const time = database.now() - days * dayMs;
  const next = `SELECT id FROM ${campaigns.name} WHERE id > ? AND ${overBy} ORDER BY id LIMIT ${campaignsAtOnce}`;
  const failures: unknown[] = [];
  let count = 0;

  async function retire(id: string): Promise<void> {
    const retired = await backgroundOf(database).take(
      // The shop may have thought better of it by now.
      async () => retainDays() === days && ledger.submit(retireCampaign, id, time),
      stopping,
    );
    if (retired !== true) return;
    count++;
    await ledger.sweeper.finish(id, stopping);
  }

  for (let after: string | undefined = ''; after !== undefined && retainDays() === days && !stopping.aborted; ) {
    const ids: string[] = await database.query('read', selectText(next, after, time, time, time));
    // A damaged campaign must not keep the others.
    for (const id of ids) if (!stopping.aborted) await retire(id).catch((error) => failures.push(error));
    after = ids[campaignsAtOnce - 1];
  }
  if (failures.length > 0) throw failures[0];
  return count;
}
