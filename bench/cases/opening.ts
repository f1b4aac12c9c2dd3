import type { Case } from '../case.js';
import { mean } from '../figures.js';
import { flashSale } from '../flash-sale.js';
import type { Trial, Workload } from '../trial.js';

const connections = 2000;

// wrk does not tell its connections apart, but each has one request in flight at most. So all were open when as many
// requests as connections were in flight, and all were answered if no answer took as long as the load then had left.
const workload: Workload = async (run) => ({
  ...(await flashSale(run)),
  connections,
  async around(send) {
    const { peakInFlight, peakAtMs, firstSentAtMs, slowestMs } = await send();
    const loadLeftMs = firstSentAtMs + run.seconds * 1000 - peakAtMs;
    return { slowestMs, allAnswered: Number(peakInFlight === connections && slowestMs < loadLeftMs) };
  },
});

export const opening: Case = (database) => {
  const title = `${connections.toLocaleString('en')} connections at once`;
  const trial: Trial = { title, design: 'onrush', database, workload, warmUp: flashSale };
  return {
    trials: [trial],
    targets: [
      {
        title: `${title}: runs in which every one was answered under load`,
        value: (read) => 100 * read(trial, 'allAnswered', mean),
        unit: '%',
        bound: 'at least',
        must: 100,
      },
      {
        title: `${title}: p99 ÷ (connections ÷ rate)`,
        value: (read) => read(trial, 'p99Ms') / ((1000 * connections) / read(trial, 'answersPerSecond')),
        unit: '×',
        bound: 'under',
        must: 5,
      },
    ],
  };
};
