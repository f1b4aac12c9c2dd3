import { rehearsalPrefix } from '../../protocol/rehearsals.js';

/** A condition on a column of campaign ids. No index matches it, so it leaves the choice of one as it was. */
export const notRehearsed = (column: string): string =>
  `SUBSTR(${column}, 1, ${rehearsalPrefix.length}) <> '${rehearsalPrefix}'`;
