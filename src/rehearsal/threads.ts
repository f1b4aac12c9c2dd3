import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { unlessAborted } from '../client/waiting.js';
import type { CampaignView } from '../protocol/campaigns.js';
import type { Credentials } from './identities.js';
import { preciseNow, sumOf, type Tally } from './tally.js';

export interface Crowd {
  url: string;
  copy: CampaignView;
  credentials: Credentials;
  buyers: number;
  connections: number;
}

export type Part = Crowd & { firstBuyer: number };

export type Progress = Pick<Tally, 'done' | 'won'>;

export type Played = Awaited<ReturnType<typeof playCrowd>>;

/** Half of the cores are left to a server on this machine, and a small crowd is not worth a second thread. */
export const defaultThreads = (buyers: number): number =>
  Math.max(1, Math.min(8, availableParallelism() >> 1, Math.floor(buyers / 10_000)));

/** No party of a group buy is split, and no part is without a buyer or a connection. */
function partsOf(crowd: Crowd, mostThreads: number): Part[] {
  const { copy, buyers } = crowd;
  const partySize = copy.kind === 'group_buy' ? copy.teamSize : 1;
  const parties = Math.ceil(buyers / partySize);
  const connections = Math.min(crowd.connections, buyers);
  const threads = Math.min(mostThreads, parties, connections);
  const edge = (total: number, place: number): number => Math.floor((total * place) / threads);
  return Array.from({ length: threads }, (_, place) => {
    const firstBuyer = edge(parties, place) * partySize;
    return {
      ...crowd,
      firstBuyer,
      buyers: Math.min(buyers, edge(parties, place + 1) * partySize) - firstBuyer,
      connections: edge(connections, place + 1) - edge(connections, place),
    };
  });
}

/** Starts the clock once every thread is ready. When it settles, no thread is left to send anything. */
export async function playCrowd(
  crowd: Crowd,
  mostThreads: number,
  signal: AbortSignal,
  onProgress: (progress: Progress) => void,
) {
  const parts = partsOf(crowd, mostThreads);
  const workers = parts.map((workerData) => new Worker(new URL('./crowd-thread.js', import.meta.url), { workerData }));
  const latest: Progress[] = [];
  const total = (count: keyof Progress): number => latest.reduce((sum, progress) => sum + progress[count], 0);
  const tallyOf = (worker: Worker, place: number) =>
    new Promise<Tally>((resolve, reject) => {
      worker.on('error', reject).on('message', (message: Progress | Tally) => {
        latest[place] = message;
        onProgress({ done: total('done'), won: total('won') });
        if ('refused' in message) resolve(message);
      });
    });

  try {
    const ending = Promise.all(workers.map(tallyOf));
    await unlessAborted<unknown>(
      Promise.race([Promise.all(workers.map((one) => once(one, 'message'))), ending]),
      signal,
    );
    const cpuBefore = process.cpuUsage();
    const startedAt = preciseNow();
    for (const worker of workers) worker.postMessage('go');
    const tallies = await unlessAborted(ending, signal);
    const endedAt = preciseNow();
    const { user, system } = process.cpuUsage(cpuBefore);
    return {
      tally: sumOf(tallies),
      connections: parts.reduce((sum, { connections }) => sum + connections, 0),
      threads: parts.length,
      startedAt,
      endedAt,
      /** The share of a core that each thread used, on average. */
      generatorLoad: (user + system) / 1000 / (endedAt - startedAt) / parts.length,
    };
  } finally {
    await Promise.all(workers.map((worker) => worker.terminate()));
  }
}
