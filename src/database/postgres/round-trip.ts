import type { Connection, Submittable } from 'pg';
import type { Statement } from '../statement.js';

function numberPlaceholders(sql: string): string {
  let count = 0;
  return sql.replaceAll('?', () => `$${++count}`);
}

/**
 * Several statements as one query of pg's: one write, one Sync and one answer, with no descriptions of the rows.
 * Sent as queries of their own, they took most of the time of a small batch. Cells come back as text.
 */
export class RoundTrip implements Submittable {
  readonly #results: unknown[][][] = [];
  #rows: unknown[][] = [];

  constructor(
    readonly statements: readonly Statement[],
    /** The names of the statements that the server has prepared, if it is to keep any. */
    readonly prepared: Map<string, string> | undefined,
    readonly resolve: (results: unknown[][][]) => void,
    readonly handleError: (error: Error) => void,
  ) {}

  submit(connection: Connection): void {
    connection.stream.cork();
    for (const { sql, params, planEachTime } of this.statements) {
      const kept = planEachTime ? undefined : this.prepared;
      let name = kept?.get(sql);
      if (name === undefined) {
        name = kept ? `onrush_${kept.size}` : '';
        kept?.set(sql, name);
        connection.parse({ name, text: numberPlaceholders(sql), types: [] }, true);
      }
      connection.bind(
        { statement: name, values: params.map((value) => (value === null ? null : String(value))) },
        true,
      );
      connection.execute(null, true);
    }
    connection.sync();
    connection.stream.uncork();
  }

  handleDataRow({ fields }: { fields: unknown[] }): void {
    this.#rows.push(fields);
  }

  handleCommandComplete(): void {
    this.#results.push(this.#rows);
    this.#rows = [];
  }

  handleReadyForQuery(): void {
    this.resolve(this.#results);
  }
}
