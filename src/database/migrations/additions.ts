import type { Dialect, IndexShape, TableShape } from '../dialect.js';
import type { Step } from './migration.js';

/** Columns and indexes that a table gains. */
export type Additions = Pick<TableShape, 'name' | 'body' | 'indexes'>;

export function stepsToAdd({ findMade, hasPartialIndexes }: Dialect, additions: Additions): Step[] {
  const { name: table, body, indexes = [] } = additions;
  const adding = (parts: string[], sql: string[]): Step => ({
    doing: `adding ${parts.join(', ')} to ${table}`,
    sql,
    makes: `${table}.${parts[0]}`,
  });
  const indexing = ({ name, columns, where }: IndexShape): Step =>
    adding(
      [`${table}_${name}`],
      [`CREATE INDEX ${table}_${name} ON ${table} (${columns})${where && hasPartialIndexes ? ` WHERE ${where}` : ''}`],
    );
  const clauses = body.map((column) => `ADD COLUMN ${column}`);
  // SQLite takes one clause at a time. Where each statement commits by itself, the columns must come all or none.
  const sql = (findMade ? [clauses.join(', ')] : clauses).map((clause) => `ALTER TABLE ${table} ${clause}`);
  const names = body.map((column) => column.split(' ')[0] as string);
  return [...(body.length > 0 ? [adding(names, sql)] : []), ...indexes.map(indexing)];
}

const rowsPerStatement = 500;

export const inPieces = <Row>(rows: Row[]): Row[][] =>
  Array.from({ length: Math.ceil(rows.length / rowsPerStatement) }, (_, place) =>
    rows.slice(place * rowsPerStatement, (place + 1) * rowsPerStatement),
  );
