import type { Dialect, IndexShape, TableShape } from '../dialect.js';
import type { Step } from './migration.js';

/** Columns and indexes that a table gains. */
export type Additions = Pick<TableShape, 'name' | 'body' | 'indexes'>;

export function stepsToAdd({ hasPartialIndexes }: Dialect, { name: table, body, indexes = [] }: Additions): Step[] {
  const adding = (part: string, sql: string): Step => ({
    doing: `adding ${part} to ${table}`,
    sql: [sql],
    makes: `${table}.${part}`,
  });
  const indexing = ({ name, columns, where }: IndexShape): Step =>
    adding(
      `${table}_${name}`,
      `CREATE INDEX ${table}_${name} ON ${table} (${columns})${where && hasPartialIndexes ? ` WHERE ${where}` : ''}`,
    );
  return [
    ...body.map((column) => adding(column.split(' ')[0] as string, `ALTER TABLE ${table} ADD COLUMN ${column}`)),
    ...indexes.map(indexing),
  ];
}

const rowsPerStatement = 500;

export const inPieces = <Row>(rows: Row[]): Row[][] =>
  Array.from({ length: Math.ceil(rows.length / rowsPerStatement) }, (_, place) =>
    rows.slice(place * rowsPerStatement, (place + 1) * rowsPerStatement),
  );
