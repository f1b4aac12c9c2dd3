import type { Case } from './case.js';
import { bulk } from './cases/bulk.js';
import { keyedWins } from './cases/keyed-wins.js';
import { million } from './cases/million.js';
import { oneClient } from './cases/one-client.js';
import { opening } from './cases/opening.js';
import { soldOut } from './cases/sold-out.js';
import { wins } from './cases/wins.js';

/** Every case, by its name on the command line. */
export const cases = {
  wins,
  'keyed-wins': keyedWins,
  'sold-out': soldOut,
  bulk,
  opening,
  'one-client': oneClient,
  million,
} satisfies Record<string, Case>;

export type CaseName = keyof typeof cases;
