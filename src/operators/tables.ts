import { prepareInsert } from '../database/bulk.js';
import type { Database, Transaction } from '../database/database.js';
import { timeOfId } from '../database/sortable-ids.js';
import { type Statement, statement } from '../database/statement.js';
import { defineTable, type RowOf, select, selectNumber, selectText, type Table, typed } from '../database/table.js';
import type { OperatorRole, OperatorView } from '../protocol/access.js';
import { toTimestamp } from '../protocol/time.js';

export const operators = defineTable('onrush_operators', {
  id: 'key',
  name: 'key',
  role: typed<OperatorRole>('key'),
  /** Null until the invitation is accepted. */
  passwordHash: 'key?',
});

export type Operator = RowOf<typeof operators>;

export const sessions = defineTable('onrush_sessions', { digest: 'key', operatorId: 'key', expiresAt: 'integer' });

/** A link with no operator makes the first owner. */
export const links = defineTable('onrush_links', {
  digest: 'key',
  operatorId: 'key?',
  makerId: 'key',
  expiresAt: 'integer',
});

/** Token buckets. One is full again when it expires. */
export const guesses = defineTable('onrush_guesses', { id: 'key', expiresAt: 'integer' });

export const createdAtOf = (id: string): string => toTimestamp(timeOfId(id));

export const operatorView = ({ id, name, role, passwordHash }: Operator): OperatorView => ({
  id,
  name,
  role,
  active: passwordHash !== null,
  createdAt: createdAtOf(id),
});

export const selectOperator = (by: 'id' | 'name', value: string): Statement<Operator> =>
  select(operators, `WHERE ${by} = ?`, value);

/** An owner who has only been invited cannot log in, and does not count. */
export const selectOwnerIds = selectText(
  `SELECT id FROM ${operators.name} WHERE role = 'owner' AND password_hash IS NOT NULL`,
);

export const selectCount = ({ name }: { name: string }): Statement<number> =>
  selectNumber(`SELECT count(*) FROM ${name}`) as Statement<number>;

export const insertRow = <Row extends object>({ dialect }: Database, table: Table<Row>, row: Row): Statement =>
  prepareInsert(dialect, table)([row]);

export const deleteRows = ({ name }: { name: string }, column: string, value: string): Statement =>
  statement(`DELETE FROM ${name} WHERE ${column} = ?`, value);

/** Keys, accounts, links and new sessions are all written under one row lock, so that no two changes can race. */
export const changeAccess = <Result>(
  database: Database,
  work: (transaction: Transaction) => Promise<Result>,
): Promise<Result> =>
  database.write('write', async (transaction) => {
    await transaction.run([statement(`SELECT id FROM onrush_access WHERE id = 1 ${database.dialect.forUpdate}`)]);
    return work(transaction);
  });

export async function deleteExpired(database: Database): Promise<void> {
  for (const { name } of [sessions, links, guesses]) {
    const expired = `FROM ${name} WHERE expires_at < ?`;
    const found = await database.query('read', selectNumber(`SELECT 1 ${expired} LIMIT 1`, database.now()));
    if (found.length > 0) await database.query('write', statement(`DELETE ${expired}`, database.now()));
  }
}
