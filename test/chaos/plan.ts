import { Random } from '../support/random.js';
import { type FaultName, faults } from './faults.js';
import { channels } from './visits.js';

export interface PlannedFault {
  name: FaultName;
  node: number;
  channel: string;
  afterMs: number;
  lastsMs: number;
}

/** Faults that overlap. Service must come back before the next round. */
export type Round = PlannedFault[];

export const planFault = (name: FaultName, random: Random): PlannedFault => ({
  name,
  node: random.between(0, 1),
  channel: random.pick(Object.values(channels)),
  afterMs: random.between(0, 1500),
  lastsMs: random.between(...faults[name].lastsMs),
});

const partOf = ({ name, node }: PlannedFault) => (faults[name].part === 'node' ? node : faults[name].part);

/** Faults are dealt from shuffled decks, so that each hundred has every kind as often as its weight says. */
export function planRounds(seed: string, count: number): Round[] {
  const random = new Random(`${seed} plan`);
  const deck = Object.entries(faults).flatMap(([name, { weight }]) => Array<FaultName>(weight).fill(name));
  const dealt = Array.from({ length: Math.ceil(count / deck.length) }, () => random.shuffle(deck)).flat();
  let waiting = dealt.slice(0, count).map((name) => planFault(name, random));
  const rounds: Round[] = [];
  while (waiting.length > 0) {
    const size = random.between(1, 4);
    const round: Round = [];
    for (const fault of waiting) {
      if (round.length < size && round.every((other) => partOf(other) !== partOf(fault))) round.push(fault);
    }
    waiting = waiting.filter((fault) => !round.includes(fault));
    rounds.push(round);
  }
  return rounds;
}
