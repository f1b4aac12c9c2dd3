import { join } from 'node:path';
import { type Child, type Finished, launch } from './child-process.js';
import { findFreePort } from './free-port.js';
import { type HttpServer, waitForReadyz } from './http-server.js';
import { type RuntimeName, runtimePath } from './runtimes.js';
import { createTemporaryFolder } from './temporary-folder.js';

const commandPath = join(import.meta.dirname, '../../../dist/cli/main.js');

export const apiKey = 'throwaway-api-key-0123456789abcdefghij';
export const buyerSecret = 'throwaway-buyer-secret-0123456789abcdefghij';

export interface OnrushOptions {
  /** A SQLite file in the data folder by default. */
  databaseUrl?: string;
  /** By default a temporary folder, removed when the process exits. */
  dataDir?: string;
  /** Wins over the other options. `undefined` leaves a variable unset. */
  env?: Record<string, string | undefined>;
  runtime?: RuntimeName;
  nodeFlags?: string[];
  cwd?: string;
  /** The `main.js` of another build. */
  program?: string;
}

export function launchOnrush(args: string[], options: OnrushOptions): Child {
  const ownFolder = options.dataDir === undefined ? createTemporaryFolder('data') : undefined;
  const dataDir = options.dataDir ?? ownFolder?.path;
  const env = {
    // A developer's own settings must not point a throwaway process at real data.
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('ONRUSH_'))),
    ONRUSH_DATABASE_URL: options.databaseUrl ?? `sqlite:${dataDir}/onrush.db`,
    ONRUSH_DATA_DIR: dataDir,
    ONRUSH_API_KEY: apiKey,
    ONRUSH_BUYER_SECRET: buyerSecret,
    ...options.env,
  };
  const child = launch(
    runtimePath(options.runtime),
    [...(options.nodeFlags ?? []), options.program ?? commandPath, ...args],
    {
      env,
      cwd: options.cwd,
    },
  );
  void child.exited.then(() => ownFolder?.remove());
  return child;
}

/** Runs the built `onrush serve` as a real process, and waits until it is ready. */
export async function startOnrush(options: OnrushOptions & { port?: number } = {}): Promise<HttpServer> {
  const port = options.port ?? (await findFreePort());
  const child = launchOnrush(['serve'], { ...options, env: { ONRUSH_PORT: String(port), ...options.env } });
  return waitForReadyz(child, port);
}

/** Runs any command of the built `onrush` to its end. A failure is an exit code, not an error. */
export function runOnrush(args: string[], options: OnrushOptions = {}): Promise<Finished> {
  return launchOnrush(args, options).exited;
}
