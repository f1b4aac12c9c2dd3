import type { Database } from '../../database/database.js';
import { faultOf } from '../../database/database-error.js';
import { type Statement, statement } from '../../database/statement.js';
import { defineTable, selectNumber } from '../../database/table.js';
import { leasedLocks } from './leased-locks.js';
import { type LockRequest, leaseMs } from './lock-driver.js';
import type { Locks } from './locks.js';

const table = defineTable('onrush_locks', {
  name: 'key',
  /** A request's id. */
  owner: 'key',
  expiresAt: 'integer',
});

/** A lock is a row, which lapses by the database's clock. */
export function databaseLocks(database: Database): Locks {
  const { dialect } = database;
  const { clock } = dialect;
  const insert = dialect.insert(table.name, table.columns);
  const startLease = `UPDATE onrush_locks SET owner = ?, expires_at = ${clock} + ${leaseMs} WHERE name = ?`;

  function request(name: string, id: string): LockRequest {
    async function isOwnAfter(...changes: Statement[]): Promise<boolean> {
      const own = selectNumber('SELECT 1 FROM onrush_locks WHERE name = ? AND owner = ?', name, id);
      const results = await database.write('write', ({ commit }) => commit([...changes, own]));
      return results.at(-1)?.length === 1;
    }

    async function take(): Promise<boolean> {
      const others = `SELECT 1 FROM onrush_locks WHERE name = ? AND owner <> ? AND expires_at > ${clock}`;
      if ((await database.query('read', selectNumber(others, name, id))).length > 0) return false;
      const lapsed = insert([{ name, owner: '', expiresAt: 0 }]);
      return isOwnAfter(
        { ...lapsed, sql: `${lapsed.sql} ${dialect.skipExisting('name')}` },
        statement(`${startLease} AND (owner = ? OR expires_at <= ${clock})`, id, name, id),
      ).catch((error) => (faultOf(error) === 'conflict' ? false : Promise.reject(error)));
    }

    return {
      take,
      renew: () => isOwnAfter(statement(`${startLease} AND owner = ?`, id, name, id)),
      withdraw: () =>
        database.write('write', ({ commit }) =>
          commit([statement('DELETE FROM onrush_locks WHERE name = ? AND owner = ?', name, id)]),
        ),
    };
  }

  return leasedLocks({ keepsLine: false, leaseMs, request });
}
