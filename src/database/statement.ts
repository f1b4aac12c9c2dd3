export type Cell = string | number | null;

/** SQL with `?` placeholders. Values never stand in the text. */
export interface Statement<Row = unknown> {
  readonly sql: string;
  readonly params: readonly unknown[];
  readonly decode?: (cells: unknown[]) => Row;
  /** The best plan depends on the tables' present sizes, so the server must not keep one. */
  readonly planEachTime?: boolean;
}

export type RowsOf<List extends readonly Statement[]> = {
  -readonly [Place in keyof List]: List[Place] extends Statement<infer Row> ? Row[] : never;
};

export const statement = (sql: string, ...params: unknown[]): Statement<never> => ({ sql, params });

/** The same SELECT, with no more than `most` rows. */
export const limited = <Row>(select: Statement<Row>, most: number): Statement<Row> => ({
  ...select,
  sql: `${select.sql} LIMIT ?`,
  params: [...select.params, most],
});

export interface Condition {
  sql: string;
  params?: unknown[];
}

export function allOf(conditions: (Condition | undefined)[]): Required<Condition> {
  const given = conditions.filter((condition) => condition !== undefined);
  return { sql: given.map(({ sql }) => sql).join(' AND '), params: given.flatMap(({ params = [] }) => params) };
}

/** It may match more rows, as databases differ in what they take for the same letter. */
export const containing = (column: string, text: string): Required<Condition> => ({
  sql: `${column} LIKE ? ESCAPE '!'`,
  params: [`%${text.replace(/[!%_]/g, '!$&')}%`],
});

export const anyOf = (conditions: Required<Condition>[]): Required<Condition> => ({
  sql: `(${conditions.map(({ sql }) => sql).join(' OR ')})`,
  params: conditions.flatMap(({ params }) => params),
});
