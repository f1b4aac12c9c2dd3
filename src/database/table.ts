import type { Cell, Statement } from './statement.js';

/** A `key` is short text that is compared byte for byte. A `flag` is stored as 0 or 1, and `json` as text. */
export type ColumnType = 'key' | 'text' | 'integer' | 'flag' | 'json';

interface Values {
  key: string;
  text: string;
  integer: number;
  flag: boolean;
}

export interface Typed<Value> {
  type: ColumnType;
  /** Never set. It carries the type. */
  sample?: [Value];
}

/** A column whose values have a type of their own. */
export const typed = <Value>(type: ColumnType): Typed<Value> => ({ type });

/** The columns of a table, by the fields of its rows. A question mark allows null. */
export type Columns = Record<string, keyof Values | `${keyof Values}?` | Typed<unknown>>;

type ValueIn<Given> =
  Given extends Typed<infer Value>
    ? Value
    : Given extends `${infer Type extends keyof Values}?`
      ? Values[Type] | null
      : Values[Given & keyof Values];

export type RowWith<Given> = { -readonly [Field in keyof Given]: ValueIn<Given[Field]> };

export type RowOf<Of> = Of extends { decode(cells: unknown[]): infer Row } ? Row : never;

export type Fields<Row> = readonly (keyof Row & string)[];

export interface Column {
  readonly field: string;
  readonly name: string;
  readonly type: ColumnType;
}

export interface Table<Row> {
  readonly name: string;
  readonly columns: readonly Column[];
  /** The column names, ready for a SELECT. */
  readonly selection: string;
  readonly decode: (cells: unknown[]) => Row;
  pick(fields: Fields<Row>): Column[];
  columnOf(field: keyof Row & string): string;
}

// Drivers differ in what they hand over: BIGINT as text, VARBINARY as a Buffer.
const decoders: Record<ColumnType, (cell: unknown) => unknown> = {
  key: (cell) => (cell as string | Buffer).toString(),
  text: String,
  integer: Number,
  flag: (cell) => Number(cell) === 1,
  json: (cell) => JSON.parse(String(cell)),
};

export function cellOf(row: object, { field, type }: Column): Cell {
  const value = (row as Record<string, unknown>)[field];
  if (value === null) return null;
  if (type === 'json') return JSON.stringify(value);
  return type === 'flag' ? Number(value) : (value as Cell);
}

export const cellsOf = (rows: readonly object[], columns: readonly Column[]): Cell[][] =>
  rows.map((row) => columns.map((column) => cellOf(row, column)));

/** The fields in which the rows differ. The orders of a rush differ in two or three. */
export function varyingFieldsOf(rows: readonly object[]): Set<string> {
  const [first = {}] = rows as Record<string, unknown>[];
  const [fields, values] = [Object.keys(first), Object.values(first)];
  const varying = new Set<string>();
  // Going through a row's own fields is several times as fast as reading each by its name.
  for (const row of rows as Record<string, unknown>[]) {
    let place = 0;
    for (const field in row) {
      if (row[field] !== (field === fields[place] ? values[place] : first[field])) varying.add(field);
      place++;
    }
  }
  return varying;
}

/** For each column, the cell that all the rows have, which need be sent only once, or else `undefined`. */
export function sharedCellsOf(
  rows: readonly object[],
  columns: readonly Column[],
  varying = varyingFieldsOf(rows),
): (Cell | undefined)[] {
  return columns.map((column) => (rows[0] && !varying.has(column.field) ? cellOf(rows[0], column) : undefined));
}

export const namesOf = (columns: readonly Column[]): string => columns.map(({ name }) => name).join(', ');

/** Maps the fields of a record to the columns of the same names in snake case. */
export function defineTable<const Given extends Columns>(name: string, given: Given): Table<RowWith<Given>> {
  const columns = Object.entries(given).map(([field, type]) => ({
    field,
    name: field.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`),
    type: typeof type === 'string' ? (type.replace('?', '') as ColumnType) : type.type,
  }));
  return tableOf(name, columns);
}

/** The same table, of which only these fields are read and written. */
export const only = <Row, Field extends keyof Row & string>(
  table: Table<Row>,
  ...fields: Field[]
): Table<Pick<Row, Field>> => tableOf(table.name, table.pick(fields));

export function tableOf<Row>(name: string, columns: Column[]): Table<Row> {
  const blank: Record<string, unknown> = Object.fromEntries(columns.map(({ field }) => [field, null]));
  const find = (field: string) => columns.find((column) => column.field === field) as Column;
  return {
    name,
    columns,
    selection: namesOf(columns),
    decode(cells) {
      const row = { ...blank };
      for (let place = 0; place < columns.length; place++) {
        const { field, type } = columns[place] as Column;
        if (cells[place] !== null) row[field] = decoders[type](cells[place]);
      }
      return row as Row;
    },
    pick: (fields) => fields.map(find),
    columnOf: (field) => find(field).name,
  };
}

/** Whole rows of a table. `rest` is the SQL that follows the table's name. */
export function select<Row>(table: Table<Row>, rest: string, ...params: unknown[]): Statement<Row> {
  return { sql: `SELECT ${table.selection} FROM ${table.name} ${rest}`, params, decode: table.decode };
}

export function selectText(sql: string, ...params: unknown[]): Statement<string> {
  return { sql, params, decode: ([cell]) => String(cell) };
}

export function selectNumber(sql: string, ...params: unknown[]): Statement<number | null> {
  return { sql, params, decode: ([cell]) => (cell === null ? null : Number(cell)) };
}
