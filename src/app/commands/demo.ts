import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Flags, readDatabaseAddress } from '../config/config.js';
import { configSettings } from '../config/config-settings.js';
import { loadSecrets } from '../config/secrets.js';
import { createLogger } from '../monitoring/logging.js';
import { connect } from '../start/connect.js';
import { startEngine } from '../start/start-engine.js';
import { refuseUnfitRuntime } from '../start/unfit-runtime.js';
import type { DemoParts, StartDemo } from './demo-parts.js';
import { createLink } from './manage-access.js';

export interface Demo extends Omit<DemoParts, 'stop'> {
  url: string;
  consoleLink: string;
  folder: string;
}

const bundle = new URL('../../demo.js', import.meta.url).href;

/** Runs until a signal, on the loopback address and in a folder that goes with the process. */
export async function runDemo(port: string, onStarted: (demo: Demo) => void): Promise<void> {
  refuseUnfitRuntime();
  // These could name a real database, a real Redis or a public address.
  for (const { variable } of Object.values(configSettings)) delete process.env[variable];
  const signalled = new Promise((resolve) => {
    for (const signal of ['SIGTERM', 'SIGINT', 'SIGHUP']) process.on(signal, resolve);
  });
  const folder = mkdtempSync(join(tmpdir(), 'onrush-demo-'));
  process.once('exit', () => rmSync(folder, { recursive: true, force: true }));

  const flags: Flags = { host: '127.0.0.1', port, dataDir: folder };
  const logger = createLogger('warn');
  const { secrets } = loadSecrets(flags);
  const engine = await startEngine(flags, await connect(readDatabaseAddress(flags), { readOnly: false }), logger);
  const { url } = engine;
  const { startDemo }: { startDemo: StartDemo } = await import(bundle);
  const onError = (error: unknown): void => logger.error({ err: error }, 'the shop or the crowd failed');
  const { path } = await createLink(flags);
  const { stop, ...parts } = await startDemo({ onrushUrl: url, ...secrets, folder, onError });
  onStarted({ ...parts, url, consoleLink: url + path, folder });
  await signalled;
  await stop();
  await engine.stop();
}
