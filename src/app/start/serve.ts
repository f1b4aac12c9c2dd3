import cluster from 'node:cluster';
import { once } from 'node:events';
import { type Flags, readConfig } from '../config/config.js';
import { type LoadedSecrets, loadSecrets } from '../config/secrets.js';
import { createLogger } from '../monitoring/logging.js';
import { describeDatabase } from './connect.js';
import { leadGroup, type Running, type Started, serveInGroup } from './process-group.js';
import { startEngine } from './start-engine.js';

export interface Engine extends LoadedSecrets, Started {
  database: string;
}

/** Runs until SIGTERM or SIGINT, alone or as the processes of a group. */
export async function serve(flags: Flags, onStarted: (engine: Engine) => Promise<void>): Promise<void> {
  const config = readConfig(flags);
  const logger = createLogger(config.logLevel);
  const loaded = loadSecrets(flags);
  const start = (readMetrics?: () => Promise<string>): Promise<Running> =>
    startEngine(config, loaded.secrets, logger, readMetrics);
  if (config.processes > 1 && cluster.isWorker) return serveInGroup(start);

  // The port answers before the start is complete. The handlers stay, as Ctrl-C under npm delivers the signal twice.
  const stopping = new AbortController();
  const signalled = once(stopping.signal, 'abort');
  for (const signal of ['SIGTERM', 'SIGINT']) process.on(signal, () => stopping.abort());

  const { stop, ...started } = await (config.processes > 1
    ? leadGroup(config.processes, logger, stopping.signal)
    : start());
  await onStarted({ ...loaded, ...started, database: describeDatabase(config.databaseUrl) });
  await signalled;
  await stop();
}
