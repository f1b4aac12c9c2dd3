import type { RuntimeName } from '../test/support/servers/runtimes.js';
import type { Database, DatabaseHost, DatabaseName } from './databases.js';
import { type DesignName, type RunningDesign, startDesign } from './designs.js';
import { startDistantDatabase } from './distant-database.js';
import type { Figures } from './figures.js';
import { type Buyer, signedBuyers } from './load/buyers.js';
import { packRequests } from './load/requests.js';
import { type Load, type LoadResult, runWrk } from './load/wrk.js';
import { type ServerName, type ServerUrls, startServers } from './servers.js';

/** What a workload is given: a running design, and buyers whom it has not met, enough for `seconds`. */
export interface Run {
  url: string;
  pid: number;
  design: DesignName;
  database?: Database;
  servers: ServerUrls;
  campaignId: string;
  buyers: Buyer[];
  seconds: number;
}

export interface Plan extends Pick<Load, 'expected' | 'untilAllSent'> {
  requests: string[];
  connections?: number;
  /** How many orders each answer must leave in the database. */
  ordersPerAnswer: number;
  /** Where answers come before their orders are stored: resolves when that has caught up. */
  drained?(answered: number): Promise<unknown>;
  /** Wraps the sending, to time it, watch it or check it, and gives figures of its own. */
  around?(send: () => Promise<LoadResult>): Promise<Figures>;
}

/** Sets up the campaigns, and says what to send. One that is no stream of requests gives its own figures. */
export type Workload = (run: Run) => Promise<Plan | { figures: Figures }>;

/** One row of the report. Cases that name the same title, design and database share its runs. */
export interface Trial {
  title: string;
  design: DesignName;
  /** The floor has none. */
  database?: DatabaseName;
  /** By default it is run on each runtime that is asked for. */
  runtime?: RuntimeName;
  /** What a round trip to a database server takes, besides its work. */
  distanceMs?: number;
  servers?: ServerName[];
  /** Stores what would be too slow to make through the API, before the measured process starts. */
  fill?(name: DatabaseName, database: Database): Promise<void>;
  workload: Workload;
  /** For a workload whose set-up is too slow to do twice. */
  warmUp?: Workload;
  /** For a workload that needs longer than the other runs. */
  minSeconds?: number;
}

export type PlacedTrial = Trial & { runtime: RuntimeName };

export const trialKey = ({ title, design, database, runtime }: PlacedTrial): string =>
  [title, design, database ?? 'no database', runtime].join(', ');

export const defaultConnections = 256;

async function measure(workload: Workload, run: Run, running: RunningDesign): Promise<Figures> {
  const plan = await workload(run);
  if ('figures' in plan) return plan.figures;
  const { expected, untilAllSent, connections = defaultConnections, ordersPerAnswer, drained, around } = plan;
  const load = { requests: packRequests(plan.requests), connections, seconds: run.seconds, expected, untilAllSent };
  const countOrders = async () => (await run.database?.countRows(running.ordersTable)) ?? 0;
  const figures: Figures = {};

  async function send(): Promise<LoadResult> {
    const ordersBefore = await countOrders();
    const result = await runWrk(run.url, load);
    const storedAtMs = drained ? await drained(result.answered).then(Date.now) : result.lastAnsweredAtMs;
    const stored = (await countOrders()) - ordersBefore;
    if (stored !== result.answered * ordersPerAnswer) {
      throw new Error(`${result.answered} answers should leave ${ordersPerAnswer} orders each, but left ${stored}.`);
    }
    const perSecondUntil = (count: number, endMs: number) => (count * 1000) / (endMs - result.firstSentAtMs);
    figures.answersPerSecond = perSecondUntil(result.answered, result.lastAnsweredAtMs);
    if (stored > 0) figures.ordersPerSecond = perSecondUntil(stored, storedAtMs);
    figures.p50Ms = result.p50Ms;
    figures.p99Ms = result.p99Ms;
    return result;
  }

  const ownFigures = around ? await around(send) : await send().then(() => ({}));
  return { ...figures, ...ownFigures };
}

export interface RunOptions {
  seconds: number;
  maxRate: number;
  nodeFlags: string[];
}

/** One run: a new process on a new database, a warm-up on a campaign of its own, the measurement, the audit. */
export async function runTrial(
  trial: PlacedTrial,
  host: DatabaseHost | undefined,
  options: RunOptions,
): Promise<Figures> {
  const database = await host?.createDatabase();
  if (database && trial.database) await trial.fill?.(trial.database, database);
  const { urls, stop: stopServers } = await startServers(trial.servers ?? []);
  const distant =
    database && trial.distanceMs && trial.database !== 'sqlite'
      ? await startDistantDatabase(database.url, trial.distanceMs)
      : undefined;
  const running = await startDesign(trial.design, {
    databaseUrl: (distant ?? database)?.url,
    urls,
    runtime: trial.runtime,
    nodeFlags: options.nodeFlags,
  });
  const { url, pid } = running.server;
  const runFor = (campaignId: string, afterSeconds: number, seconds: number): Run => {
    const buyers = signedBuyers(afterSeconds * options.maxRate, seconds * options.maxRate);
    return { url, pid, design: trial.design, database, servers: urls, campaignId, buyers, seconds };
  };

  try {
    const warmUpSeconds = Math.min(2, options.seconds);
    await measure(trial.warmUp ?? trial.workload, runFor('warm-up', 0, warmUpSeconds), running);
    const seconds = Math.max(options.seconds, trial.minSeconds ?? 0);
    const figures = await measure(trial.workload, runFor('sale', warmUpSeconds, seconds), running);
    await running.audit?.();
    return figures;
  } catch (cause) {
    const log = running.server.output().slice(-4000);
    throw new Error(`The run of "${trialKey(trial)}" failed. The server's last output:\n${log}`, { cause });
  } finally {
    await running.stop();
    await distant?.stop();
    await Promise.all([stopServers(), database?.drop()]);
  }
}
