import { prepareLookup } from '../database/bulk.js';
import type { Run } from '../database/database.js';
import type { Dialect } from '../database/dialect.js';
import { defineTable, type RowOf, select, typed } from '../database/table.js';
import type { AudienceRule } from '../protocol/campaign-requests.js';

const campaigns = defineTable('onrush_campaigns', {
  id: 'key',
  endsAt: 'integer',
  draft: 'text?',
  terms: typed<{ audience: AudienceRule | null; memberAudienceId?: string | null }>('json'),
});

/** The ids of the campaigns that name the audience and are not over. The caller has the audience's lock. */
export async function campaignsNaming(run: Run, dialect: Dialect, audienceId: string, now: number): Promise<string[]> {
  const idsOfRunning = (rows: RowOf<typeof campaigns>[]): string[] =>
    rows.filter(({ endsAt, draft }) => endsAt > now || draft).map(({ id }) => id);
  // The pattern only narrows the search. It can also match a campaign's metadata.
  const [likely, byWave] = await run([
    select(campaigns, 'WHERE ended = 0 AND terms LIKE ?', `%d":"${audienceId}"%`),
    select(
      campaigns,
      'WHERE ended = 0 AND id IN (SELECT campaign_id FROM onrush_waves WHERE audience_id = ?)',
      audienceId,
    ),
  ]);
  const byTerms = likely.filter(({ terms }) => [terms.audience?.id, terms.memberAudienceId].includes(audienceId));
  const naming = [...new Map([...byTerms, ...byWave].map((campaign) => [campaign.id, campaign])).values()];
  const running = idsOfRunning(naming);
  if (running.length > 0 || naming.length === 0) return running;
  // These have only just run out, so an edit that was in time may still be extending one.
  const lock = prepareLookup(dialect, campaigns, { by: ['id'], lock: 'wait' });
  const [locked] = await run([lock(naming.map(({ id }) => [id]))]);
  return idsOfRunning(locked);
}
