import { pino } from 'pino';
import type { Probe } from './probe.js';

/** SQLite's threads can only run built files, so the modules come from `dist/` and their types from `src/`. */
const built = <Module>(path: string): Promise<Module> => import(`../../dist/${path}.js`);

const [config, opening, salt, inspector, servers, services, feed, campaigns] = await Promise.all([
  built<typeof import('../../src/app/config/config.js')>('app/config/config'),
  built<typeof import('../../src/app/start/connect.js')>('app/start/connect'),
  built<typeof import('../../src/database/salt.js')>('database/salt'),
  built<typeof import('../../src/app/jobs/inspector.js')>('app/jobs/inspector'),
  built<typeof import('../../src/app/start/servers.js')>('app/start/servers'),
  built<typeof import('../../src/app/start/create-services.js')>('app/start/create-services'),
  built<typeof import('../../src/ledger/events/prune-feed.js')>('ledger/events/prune-feed'),
  built<typeof import('../../src/ledger/queries/campaign-queries.js')>('ledger/queries/campaign-queries'),
]);

function rethrow(error: unknown): never {
  throw error;
}

/** One pass of each background job that finds nothing to do, as most passes do. The caller closes them. */
export async function openSweeps(databaseUrl: string): Promise<{ probes: Probe[]; close(): Promise<void> }> {
  const settings = {
    ...config.readConfig({ databaseUrl }),
    redisUrl: undefined,
    amqpUrl: undefined,
    zookeeperUrl: undefined,
  };
  const database = await opening.connect(settings.databaseUrl, { readOnly: false });
  const opened = await servers.openServers(settings, database, 'bench', new inspector.Inspector(database, pino()));
  const all = await services.createServices(database, await salt.readSalt(database), opened, () => rethrow);
  const { ledger } = all;
  const { signal } = new AbortController();
  const sweeps: Record<string, () => Promise<unknown>> = {
    deadlines: () => ledger.sweeper.startDue(rethrow),
    openings: () => campaigns.listOpeningSoon(database, 5000),
    relay: () => ledger.feed.relay(),
    'old events': () => feed.pruneFeed(database, Number.MAX_SAFE_INTEGER, signal),
    'old deliveries': () => all.failedDeliveries.discardOld(signal),
    'old activity': () => all.access.activity.discardOld(signal),
    'old sessions': () => all.access.deleteExpired(),
    'ended waiting rooms': () => all.entrance.rooms.discardEnded(signal),
    'spent challenges': () => all.entrance.challenges.forgetExpired(signal),
    'replaced audiences': () => all.audiences.lists.discardLoose(signal),
    'loose counts': () => all.countSums.addUpSome(['sale', 'group', 'packet']),
    'old counts': () => all.countSums.discardOld(signal),
  };
  return {
    probes: Object.entries(sweeps).map(([title, run]) => ({ title: `Sweep: ${title}`, run })),
    close: () => opened.close().then(() => database.close()),
  };
}
