/** One invariant, as a query for the rows that break it. */
export interface Check {
  name: string;
  /**
   * Selects the campaign's id, the subject, and then what `explain` needs. `within` gives a condition that narrows a
   * campaign id column to the campaign under audit.
   */
  sql(within: (column: string) => string): string;
  explain(...facts: string[]): string;
}

export const sumIf = (condition: string, value: string): string =>
  `COALESCE(sum(CASE WHEN ${condition} THEN ${value} ELSE 0 END), 0)`;
