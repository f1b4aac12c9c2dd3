import type { Wave } from '../../../../../src/client/browser.js';
import type { Sale } from '../values.js';

/** The open wave, and the later ones that start before the campaign ends. */
export function wavesLeft({ waves, wave, nextWave, endsAt }: Sale): Wave[] {
  const first = wave ?? nextWave;
  return first ? waves.filter(({ startsAt }) => startsAt >= first.startsAt && startsAt < endsAt) : [];
}
