/**
 * The versions of Node.js that Onrush is tested on. All but `own` come from the npm registry, into a folder of their own: Debian and
 * conda-forge do not have these versions for every processor.
 */
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const { platform, arch } = process;
const nodePackage = `node-${platform === 'darwin' && arch === 'arm64' ? 'bin-' : ''}${platform}-${arch}`;

export const runtimes = {
  /** The Node.js that runs this process. */
  own: undefined,
  node24: { version: '24.24.0' },
  node26: { version: '26.15.1' },
} as const;

export type RuntimeName = keyof typeof runtimes;

/** What runs Onrush where a test does not say. The tests themselves stay on the Node.js that started them. */
function chosenRuntime(): RuntimeName {
  const name = process.env.TEST_RUNTIME || 'own';
  if (!Object.hasOwn(runtimes, name)) throw new Error(`TEST_RUNTIME is one of ${Object.keys(runtimes).join(', ')}.`);
  return name as RuntimeName;
}

const root = join(tmpdir(), `onrush-runtimes-${process.getuid?.()}`);

/** Installs the runtime if it is not there. */
export function runtimePath(runtime = chosenRuntime()): string {
  const source = runtimes[runtime];
  if (!source) return process.execPath;
  const folder = join(root, `${runtime}-${source.version}`);
  mkdirSync(root, { recursive: true });
  if (statSync(root).uid !== process.getuid?.()) throw new Error(`${root} belongs to another user.`);
  if (!existsSync(folder)) {
    const unfinished = mkdtempSync(join(root, 'unfinished-'));
    try {
      const flags = ['--prefix', unfinished, '--ignore-scripts', '--loglevel=error'];
      execFileSync('npm', ['install', ...flags, `${nodePackage}@${source.version}`], { stdio: ['ignore', 2, 2] });
      // Another process may have installed it meanwhile.
      if (!existsSync(folder)) renameSync(join(unfinished, 'node_modules', nodePackage), folder);
    } finally {
      rmSync(unfinished, { recursive: true, force: true });
    }
  }
  return join(folder, 'bin/node');
}
