/**
 * `--processes`: the first process forks the others, which run the same command and share its port. It serves nothing
 * itself. It hands out connections, replaces a member that dies, and adds up the members' metrics.
 */
import cluster, { type Worker } from 'node:cluster';
import { once } from 'node:events';
import type { Logger } from 'pino';
import { AggregatorRegistry } from 'prom-client';
import { coalesced } from '../toolkit/coalesced.js';

export interface Started {
  url: string;
  needsOwner: boolean;
}

export interface Running extends Started {
  /** Stops listening, answers the requests in flight, and closes every connection. */
  stop(): Promise<void>;
}

type Note = { started: Started } | { failed: string } | { wantsMetrics: true } | { metrics: string } | { stop: true };

const replaceAfterMs = 1000;

export async function leadGroup(size: number, logger: Logger): Promise<Running> {
  const registry = new AggregatorRegistry();
  const members = new Set<Worker>();
  let stopping = false;
  const tell = (member: Worker, note: Note) => member.send(note, () => {});

  function fork(): Promise<Started> {
    const member = cluster.fork();
    members.add(member.once('exit', () => members.delete(member)));
    return new Promise((resolve, reject) => {
      member.once('exit', () => reject(new Error('A process ended before it had started.')));
      member.on('message', async (note: Note) => {
        if ('failed' in note) reject(new Error(note.failed));
        if ('wantsMetrics' in note) tell(member, { metrics: await registry.clusterMetrics().catch(() => '') });
        if (!('started' in note)) return;
        resolve(note.started);
        if (stopping) tell(member, { stop: true });
        member.once('exit', (code, signal) => replace(`A process ended with ${signal ?? `code ${code}`}.`));
      });
    });
  }

  function replace(why: string): void {
    if (stopping) return;
    logger.error(`${why} Starting another.`);
    setTimeout(() => stopping || fork().catch((error: Error) => replace(error.message)), replaceAfterMs);
  }

  // The first sets the database up alone, and a wrong setting is told once.
  const started = await fork();
  await Promise.all(Array.from({ length: size - 1 }, fork));
  return {
    ...started,
    async stop() {
      stopping = true;
      for (const member of members) tell(member, { stop: true });
      await Promise.all([...members].map((member) => once(member, 'exit')));
    },
  };
}

/** Runs until the leader says to stop. If the leader dies, Node ends this process. */
export async function serveInGroup(start: (readMetrics: () => Promise<string>) => Promise<Running>): Promise<void> {
  // Made only for what it does on the side: answering the leader's calls for this process's figures.
  new AggregatorRegistry();
  const tell = (note: Note) => new Promise((resolve) => process.send?.(note, resolve));
  const hear = <Name extends string>(name: Name) =>
    new Promise<Extract<Note, Record<Name, unknown>>>((resolve) => {
      process.on('message', function listener(note: Extract<Note, Record<Name, unknown>>) {
        if (!(name in note)) return;
        process.off('message', listener);
        resolve(note);
      });
    });
  const readMetrics = coalesced(async () => {
    const [{ metrics }] = await Promise.all([hear('metrics'), tell({ wantsMetrics: true })]);
    if (metrics === '') throw new Error('A process did not give its metrics in time');
    return metrics;
  });

  // A terminal or a service manager signals every member. The leader is signalled too, and stops them in order.
  process.on('SIGINT', () => {}).on('SIGTERM', () => {});
  const toldToStop = hear('stop');
  try {
    const running = await start(readMetrics);
    await tell({ started: { url: running.url, needsOwner: running.needsOwner } });
    await toldToStop;
    await running.stop();
  } catch (error) {
    await tell({ failed: (error as Error).message });
  }
  process.exit();
}
