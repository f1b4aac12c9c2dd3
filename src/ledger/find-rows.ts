import { type FindRows, prepareLookup } from '../database/bulk.js';
import type { Connections } from '../database/database.js';
import type { Dialect, RowLock } from '../database/dialect.js';
import type { Cell, Statement } from '../database/statement.js';
import type { AnyRow, Lookup } from '../rules/records/record-type.js';
import { batchedLookup } from '../toolkit/batched-lookup.js';

const prepared = new Map<Dialect, Map<object, Record<string, FindRows<AnyRow>>>>();

/** Finds the records of any of the keys, which must be distinct. */
export function findRows<Row>(dialect: Dialect, lookup: Lookup<Row>, keys: Cell[][], lock?: RowLock): Statement<Row> {
  const ofDialect = prepared.get(dialect) ?? new Map();
  const byLock = ofDialect.get(lookup) ?? {};
  prepared.set(dialect, ofDialect.set(lookup, byLock));
  byLock[lock ?? 'none'] ??= prepareLookup(dialect, lookup.type, { ...lookup, lock });
  return byLock[lock ?? 'none'](keys);
}

/** Reads one record. All who ask at the same time share a statement. */
export function readerById<Row extends { id: string }>(
  dialect: Dialect,
  connections: Connections,
  lookup: Lookup<Row>,
): (id: string) => Promise<Row | undefined> {
  return batchedLookup(async (ids) => {
    const rows = await connections.query(
      'snapshot',
      findRows(
        dialect,
        lookup,
        ids.map((id) => [id]),
      ),
    );
    return new Map(rows.map((row) => [row.id, row]));
  });
}
