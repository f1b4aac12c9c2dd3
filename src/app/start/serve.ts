import cluster from 'node:cluster';
import { once } from 'node:events';
import { type Flags, readConfig } from '../config/config.js';
import { type LoadedSecrets, loadSecrets } from '../config/secrets.js';
import { createLogger } from '../monitoring/logging.js';
import { connect, describeDatabase } from './connect.js';
import { leadGroup, type Started, serveInGroup } from './process-group.js';
import { startEngine } from './start-engine.js';
import { refuseUnfitRuntime } from './unfit-runtime.js';
import { connectAndUpgrade } from './upgrade.js';

export interface Engine extends LoadedSecrets, Started {
  database: string;
}

/** Runs until SIGTERM or SIGINT, alone or as the processes of a group. It fails if a newer version takes over. */
export async function serve(flags: Flags, onStarted: (engine: Engine) => Promise<void>): Promise<void> {
  refuseUnfitRuntime();
  const config = readConfig(flags);
  const { databaseUrl, processes } = config;
  const logger = createLogger(config.logLevel);
  const loaded = loadSecrets(flags);
  if (processes > 1 && cluster.isWorker) {
    return serveInGroup(async (readMetrics) =>
      startEngine(flags, await connect(databaseUrl, { readOnly: false }), logger, readMetrics),
    );
  }

  // The port answers before the start is complete. The handlers stay, as Ctrl-C under npm delivers the signal twice.
  const stopping = new AbortController();
  const signalled = once(stopping.signal, 'abort').then(() => undefined);
  for (const signal of ['SIGTERM', 'SIGINT']) process.on(signal, () => stopping.abort());

  // An upgrade may wait for ever, and can be cut short at any point.
  const database = (await Promise.race([connectAndUpgrade(databaseUrl, logger), signalled])) ?? process.exit();
  const { stop, superseded, ...started } = await (processes > 1
    ? leadGroup(processes, logger, stopping.signal)
    : startEngine(flags, database, logger));
  await onStarted({ ...loaded, ...started, database: describeDatabase(databaseUrl) });
  const failure = await Promise.race([signalled, superseded]);
  await stop();
  if (failure) throw new Error(failure);
}
