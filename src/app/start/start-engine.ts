import type { Logger } from 'pino';
import type { Database } from '../../database/database.js';
import { readSalt } from '../../database/salt.js';
import { newId } from '../../database/sortable-ids.js';
import { RootKeys } from '../../http/callers/root-keys.js';
import { createServer } from '../../http/server.js';
import { toTimestamp } from '../../protocol/time.js';
import { repeat } from '../../toolkit/repeat.js';
import { type Flags, jwksOf, readConfig } from '../config/config.js';
import { readRootKeys, readSecret } from '../config/secrets.js';
import { startHeartbeat } from '../jobs/heartbeat.js';
import { Inspector } from '../jobs/inspector.js';
import { startJobs } from '../jobs/jobs.js';
import { watchDependencies } from '../jobs/watch-dependencies.js';
import { createFailureReporter, type FailureOf } from '../monitoring/logging.js';
import { createMetrics } from '../monitoring/metrics.js';
import { version } from '../version.js';
import { describeDatabase } from './connect.js';
import { createServices } from './create-services.js';
import { listen } from './listen.js';
import type { Running } from './process-group.js';
import { openServers } from './servers.js';
import { tuneV8 } from './tune-v8.js';

export async function startEngine(
  flags: Flags,
  database: Database,
  logger: Logger,
  readGroupMetrics?: () => Promise<string>,
): Promise<Running> {
  tuneV8();
  const config = readConfig(flags);
  const { role, databaseUrl, trustProxy } = config;
  const reportFailure = createFailureReporter(logger);
  const failureOf: FailureOf = (job) => (error) => reportFailure(error, { job });

  const rootKeys = new RootKeys(() => readRootKeys(flags));
  const inspector = new Inspector(database, logger);
  const [derive] = await Promise.all([readSalt(database), database.ping(), inspector.refresh()]);
  const servers = await openServers(config, database, `onrush-${derive('namespace').slice(0, 12)}`, inspector);
  const { dependencies } = servers;
  for (const each of dependencies) each.onFailure = (error) => reportFailure(error, { dependency: each.name });
  const services = await createServices(database, derive, servers, failureOf);
  const metrics = createMetrics(services, dependencies, readGroupMetrics);
  const healthOnly = role === 'worker';
  const api = await createServer(services, {
    rootKeys,
    buyerSecret: readSecret('buyerSecret', flags),
    version,
    logger,
    reportFailure,
    metrics,
    healthOnly,
    trustProxy,
    previousBuyerSecret: config.previousBuyerSecret,
    jwks: jwksOf(config),
    corsOrigins: config.corsOrigins,
  });
  const needsOwner = !healthOnly && !(await services.access.accounts.hasOwner());
  if (!healthOnly) await services.storefront.warmUp().catch(failureOf('warm-up'));
  const { url, address, drain } = await listen(api, config.host, config.port, trustProxy);

  const stopWatching = watchDependencies(dependencies, logger);
  const jobs = [
    ...startJobs(role, services, servers, failureOf),
    repeat(1000, async () => rootKeys.refresh(), failureOf('root key')),
  ];
  const now = database.now();
  const identity = {
    id: newId(now),
    role,
    version,
    address: config.advertise ?? address,
    pid: process.pid,
    startedAt: toTimestamp(now),
  };
  const heartbeat = startHeartbeat(services.nodes, identity, dependencies, inspector, failureOf('heartbeat'));
  logger.info({ version, role, url, database: describeDatabase(databaseUrl) }, 'started');

  return {
    url,
    needsOwner,
    superseded: heartbeat.superseded,
    async stop() {
      logger.info('stopping');
      await Promise.all([heartbeat.stop(), drain().then(() => Promise.all(jobs.map((job) => job.stop())))]);
      stopWatching();
      await Promise.all([servers.close(), services.ledger.sweeper.stop()]);
      await services.claimCounter.flushAll().catch(failureOf('counts'));
      await database.close();
      logger.info('stopped');
    },
  };
}
