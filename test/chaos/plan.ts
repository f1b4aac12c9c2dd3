import { Random } from '../support/random.js';
import type { Scenario } from './deployment.js';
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

/** Faults are dealt from shuffled decks, so that each deck has every kind as often as its weight says. */
export function planRounds(seed: string, count: number, scenario?: Scenario): Round[] {
  const random = new Random(`${seed} plan`);
  const deck = Object.entries(faults)
    .filter(([, fault]) => [undefined, scenario].includes(fault.scenario))
    .flatMap(([name, { weight }]) => Array<FaultName>(weight).fill(name));
  const rounds: Round[] = scenario === 'upgrade' ? [[planFault('Upgraded from 0.1.0', random)]] : [];
  const dealt = Array.from({ length: Math.ceil(count / deck.length) }, () => random.shuffle(deck)).flat();
  let waiting = dealt.slice(0, count - rounds.length).map((name) => planFault(name, random));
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
