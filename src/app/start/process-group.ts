/**
 * `--processes`: the first process forks the others, which run the same command and share its port. It serves nothing
 * itself. It hands out connections, replaces a member that dies, and adds up the members' metrics.
 */
import cluster, { type Worker } from 'node:cluster';
import { EventEmitter } from 'node:events';
import type { Logger } from 'pino';
import { AggregatorRegistry, register } from 'prom-client';
import { coalesced } from '../../toolkit/coalesced.js';
import { DependencyDown } from '../../toolkit/dependency.js';
import { withinDeadline } from '../../toolkit/within-deadline.js';

export interface Started {
  url: string;
  needsOwner: boolean;
}

export interface Running extends Started {
  /** Gives the message, if a newer version takes the database over. */
  superseded: Promise<string>;
  /** Stops listening, answers the requests in flight, and closes every connection. */
  stop(): Promise<void>;
}

interface Notes {
  started: Started;
  failed: string;
  superseded: string;
  stop: true;
  wantsFigures: true;
  figures: object[];
  wantsTotals: true;
  totals: string;
}

const replaceAfterMs = 1000;
const totalsWithinMs = 5000;

/** Each note becomes an event of its own name. */
function listenForNotes(peer: EventEmitter): void {
  peer.on('message', (note: Partial<Notes>) => {
    for (const [name, value] of Object.entries(note)) peer.emit(`note:${name}`, value);
  });
}

const hear = <Name extends keyof Notes>(peer: EventEmitter, name: Name): Promise<Notes[Name]> =>
  new Promise((resolve) => peer.once(`note:${name}`, resolve));

export async function leadGroup(size: number, logger: Logger, signalled: AbortSignal): Promise<Running> {
  const exits = new Map<Worker, Promise<string>>();
  const serving = new Set<Worker>();
  const members = new EventEmitter();
  const superseded = hear(members, 'superseded');
  let stopping = false;
  const tell = (member: Worker, note: Partial<Notes>) => member.send(note, () => {});

  // prom-client's own gathering would wait in vain for a member that is starting, or that dies meanwhile.
  function askForFigures(member: Worker): Promise<object[]> {
    tell(member, { wantsFigures: true });
    return hear(member, 'figures');
  }
  const addUp = coalesced(async () =>
    AggregatorRegistry.aggregate(await Promise.all([...serving].map(askForFigures))).metrics(),
  );

  async function fork(): Promise<Started> {
    const member = cluster.fork().on('error', (error) => logger.warn(error.message));
    listenForNotes(member);
    const exit = new Promise<string>((resolve) =>
      member.once('exit', (code, signal) => {
        exits.delete(member);
        serving.delete(member);
        member.emit('note:figures', []);
        resolve(`A process ended with ${signal ?? `code ${code}`}.`);
      }),
    );
    exits.set(member, exit);
    member.once('listening', () => serving.add(member));
    member.on('note:superseded', (why) => members.emit('note:superseded', why));
    member.on('note:wantsTotals', async () => tell(member, { totals: await addUp() }));

    const failure = Promise.race([hear(member, 'failed'), exit]);
    const started = await Promise.race([
      hear(member, 'started'),
      failure.then((why) => Promise.reject(new Error(why))),
    ]);
    if (stopping) tell(member, { stop: true });
    void failure.then(replace);
    return started;
  }

  function replace(why: string): void {
    if (stopping) return;
    logger.error(`${why} Starting another.`);
    setTimeout(() => stopping || fork().catch((error: Error) => replace(error.message)), replaceAfterMs);
  }

  async function stop(): Promise<void> {
    stopping = true;
    for (const member of exits.keys()) tell(member, { stop: true });
    await Promise.all(exits.values());
  }

  // The first starts alone, so that a wrong setting is told once.
  const started = await fork();
  await Promise.all(Array.from({ length: size - 1 }, fork)).catch(async (error) => {
    await stop();
    // A signal to the whole group ends a member that is still loading.
    if (!signalled.aborted) throw error;
  });
  return { ...started, superseded, stop };
}

/** Runs until the leader says to stop. If the leader dies, Node ends this process. */
export async function serveInGroup(start: (readMetrics: () => Promise<string>) => Promise<Running>): Promise<void> {
  const leader: EventEmitter = process;
  const tell = (note: Partial<Notes>) => new Promise((resolve) => process.send?.(note, resolve));
  listenForNotes(leader);
  leader.on('note:wantsFigures', async () => tell({ figures: await register.getMetricsAsJSON() }));
  const askForTotals = coalesced(() => {
    void tell({ wantsTotals: true });
    return hear(leader, 'totals');
  });
  // Totals that left a member out would look like a restart.
  const readMetrics = (): Promise<string> =>
    withinDeadline(askForTotals(), totalsWithinMs).catch(() => {
      throw new DependencyDown('A process of the group did not give its metrics in time');
    });

  // A terminal or a service manager signals every member. The leader is signalled too, and stops them in order.
  process.on('SIGINT', () => {}).on('SIGTERM', () => {});
  const toldToStop = hear(leader, 'stop');
  const running = await start(readMetrics).catch(async (error: Error) => {
    await tell({ failed: error.message });
    process.exit(2);
  });
  await tell({ started: { url: running.url, needsOwner: running.needsOwner } });
  void running.superseded.then((superseded) => tell({ superseded }));
  await toldToStop;
  await running.stop();
  process.exit();
}
