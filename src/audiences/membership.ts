import type { Database } from '../database/database.js';
import type { Dialect } from '../database/dialect.js';
import type { Statement } from '../database/statement.js';
import { selectText } from '../database/table.js';
import { batchedLookup } from '../toolkit/batched-lookup.js';

/** One statement follows the audience to its list and probes it, so it sees a replacement whole or not at all. */
export function selectMembers(dialect: Dialect, audienceId: string, buyerIds: string[]): Statement<string> {
  const { sql, param } = dialect.among(buyerIds);
  return selectText(
    `SELECT buyer_id FROM onrush_list_members
      WHERE list_id = (SELECT list_id FROM onrush_audiences WHERE id = ?) AND buyer_id ${sql}`,
    audienceId,
    param,
  );
}

export type IsMember = (audienceId: string, buyerId: string) => Promise<boolean>;

export function createIsMember(database: Database): IsMember {
  const lookup = batchedLookup(async (pairs) => {
    const buyersByAudience = new Map<string, string[]>();
    for (const pair of pairs) {
      const [audienceId = '', buyerId = ''] = pair.split('\n');
      if (!buyersByAudience.get(audienceId)?.push(buyerId)) buyersByAudience.set(audienceId, [buyerId]);
    }
    const asked = [...buyersByAudience];
    const found = await database.snapshot('snapshot', ({ commit }) =>
      commit(asked.map(([audienceId, buyerIds]) => selectMembers(database.dialect, audienceId, buyerIds))),
    );
    return new Map(
      asked.flatMap(([audienceId], place) => (found[place] ?? []).map((id) => [`${audienceId}\n${id}`, true])),
    );
  });
  return async (audienceId, buyerId) => (await lookup(`${audienceId}\n${buyerId}`)) ?? false;
}
