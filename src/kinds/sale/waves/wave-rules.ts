import { Refusal } from '../../../protocol/problems.js';
import { toTimestamp } from '../../../protocol/time.js';
import { isMember } from '../../../rules/campaigns/audience.js';
import type { ClaimRule, Trial } from '../../../rules/claims/claim.js';
import { dealOf } from '../deal.js';
import type { SaleTerms } from '../terms.js';
import { sells, timelineOf } from './wave.js';

const betweenWaves = new Refusal('not_started', 'No wave is open now.');
const notInThisWave = new Refusal('not_started', 'This item is not on sale in this wave.');
const noMoreWaves = new Refusal('ended', 'No later wave has this on sale.');
const forMembers = new Refusal('not_eligible', 'This wave is not open to this buyer.');

function withNextWaveAt(refusal: Refusal, { book, item }: Trial<SaleTerms>): Refusal {
  const next = timelineOf(book).later.find((wave) => sells(wave, item));
  return next ? new Refusal(refusal.code, refusal.detail, { nextWaveAt: toTimestamp(next.startsAt) }) : refusal;
}

/** Has a shared rule say when it is worth asking again. */
export const tellingNextWave =
  (rule: ClaimRule<SaleTerms>): ClaimRule<SaleTerms> =>
  (trial) => {
    const verdict = rule(trial);
    const isForNow = verdict instanceof Refusal && (verdict.code === 'not_started' || verdict.code === 'sold_out');
    return isForNow ? withNextWaveAt(verdict, trial) : verdict;
  };

export const duringWave: ClaimRule<SaleTerms> = (trial) => {
  const { book, claim, item } = trial;
  const { wave, isOnSale } = dealOf(trial);
  if (isOnSale)
    return wave?.audienceId && !isMember(book, claim.buyerId, wave.audienceId)
      ? withNextWaveAt(forMembers, trial)
      : undefined;
  const { present, later } = timelineOf(book);
  if (present ? !later.some((next) => sells(next, item)) : later.length === 0) return noMoreWaves;
  return withNextWaveAt(present ? notInThisWave : betweenWaves, trial);
};
