import { setTimeout as sleep } from 'node:timers/promises';
import { bodyOf } from '../support/client.js';
import { judge } from './checks.js';
import { Clients } from './clients.js';
import type { Deployment } from './deployment.js';
import { gatherEvidence } from './evidence.js';
import { faults } from './faults.js';
import { startLoad } from './load.js';
import { untilTrue } from './patience.js';
import type { Round } from './plan.js';
import { prepareRecovery } from './recovery.js';

export interface Recovered {
  round: Round;
  /** From the end of the round's last fault to full service. */
  recoveryMs: number;
}

export interface Run {
  seed: string;
  rounds: Round[];
  buyersPerSecond: number;
  onRecovered?(recovered: Recovered): void;
}

/** A process may end only by being killed or stopped, and logs an error only for a bug. */
async function mishapsOf({ nodes }: Deployment): Promise<string[]> {
  const mishaps: string[] = [];
  for (const life of nodes.flatMap(({ lives }) => lives)) {
    const wasStopped = nodes.some(({ stopped }) => stopped.has(life));
    const endedByItself = !life.isRunning() && !wasStopped && (await life.exited).signal !== 'SIGKILL';
    if (endedByItself) mishaps.push(`A process ended by itself: ${life.output().slice(-2000)}`);
    mishaps.push(...(life.output().match(/^\{"level":"(error|fatal)".*/gm) ?? []));
  }
  return mishaps;
}

/** Inflicts the rounds under load, and judges what is left. It throws if service does not come back. */
export async function runChaos(deployment: Deployment, { seed, rounds, buyersPerSecond, onRecovered }: Run) {
  const startedAtMs = performance.now();
  const { nodes, subscribers } = deployment;
  const clients = new Clients(nodes);
  for (const { subscription } of subscribers) {
    await bodyOf(
      clients.ask(0, ({ shop }) => shop.post('/v1/subscriptions', subscription)),
      201,
    );
  }
  const broken: string[] = [];
  const onError = (error: Error) => void broken.push(error.message);
  const untilRecovered = await prepareRecovery(deployment, clients, onError);
  await untilRecovered();

  const recoveries: Recovered[] = [];
  const stopLoad = startLoad(clients, seed, buyersPerSecond, onError);
  try {
    await untilTrue('the sale was under way', () => clients.record.payments.length > 0);
    for (const round of rounds) {
      await Promise.all(
        round.map(async ({ name, node, afterMs, ...strike }) => {
          await sleep(afterMs);
          await faults[name].inflict({ ...strike, deployment, node: nodes[node], record: clients.record });
        }),
      );
      const endedAtMs = performance.now();
      await untilRecovered();
      recoveries.push({ round, recoveryMs: performance.now() - endedAtMs });
      onRecovered?.(recoveries.at(-1));
    }
    await untilTrue('an erasure had begun', () => clients.erasing + clients.record.erasures.length > 0);
  } catch (cause) {
    const round = (rounds[recoveries.length] ?? rounds.at(-1)).map(({ name }) => name).join('; ');
    throw new Error([`Service did not come back after: ${round}`, ...(await mishapsOf(deployment))].join('\n'), {
      cause,
    });
  } finally {
    await stopLoad();
  }

  const evidence = await gatherEvidence(clients, subscribers);
  const problems = {
    ...judge(evidence),
    'Every answer kept to the API': broken,
    'No process ended by itself or logged an error': await mishapsOf(deployment),
  };
  return { recoveries, evidence, problems, elapsedMs: performance.now() - startedAtMs };
}

export type Outcome = Awaited<ReturnType<typeof runChaos>>;
