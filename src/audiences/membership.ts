import { prepareLookup } from '../database/bulk.js';
import type { Database } from '../database/database.js';
import type { Dialect } from '../database/dialect.js';
import type { Statement } from '../database/statement.js';
import { defineTable, selectText } from '../database/table.js';
import { batchedLookup } from '../toolkit/batched-lookup.js';

const buyers = defineTable('onrush_list_members', { buyerId: 'key' });

export type SelectMembers = (audienceId: string, buyerIds: string[]) => Statement<string>;

/** One statement follows the audience to its list and probes it, so it sees a replacement whole or not at all. */
export function prepareSelectMembers(dialect: Dialect): SelectMembers {
  const also = 't.list_id = (SELECT a.list_id FROM onrush_audiences a WHERE a.id = ?)';
  const probe = prepareLookup(dialect, buyers, { by: ['buyerId'], also });
  return (audienceId, buyerIds) => {
    const { sql, params } = probe(buyerIds.map((id) => [id]));
    return selectText(sql, ...params, audienceId);
  };
}

export type IsMember = (audienceId: string, buyerId: string) => Promise<boolean>;

export function createIsMember(database: Database): IsMember {
  const selectMembers = prepareSelectMembers(database.dialect);
  const lookup = batchedLookup(async (pairs) => {
    const buyersByAudience = new Map<string, string[]>();
    for (const pair of pairs) {
      const [audienceId = '', buyerId = ''] = pair.split('\n');
      if (!buyersByAudience.get(audienceId)?.push(buyerId)) buyersByAudience.set(audienceId, [buyerId]);
    }
    const asked = [...buyersByAudience];
    const found = await database.crowd.snapshot('snapshot', ({ commit }) =>
      commit(asked.map(([audienceId, buyerIds]) => selectMembers(audienceId, buyerIds))),
    );
    return new Map(
      asked.flatMap(([audienceId], place) => (found[place] ?? []).map((id) => [`${audienceId}\n${id}`, true])),
    );
  });
  return async (audienceId, buyerId) => (await lookup(`${audienceId}\n${buyerId}`)) ?? false;
}
