// The released version, as a real program. Its source lies beside this file, so that a checkout needs no history:
//   git archive -9 -o test/upgrades/onrush-0.1.0.tar.gz 8d96ef4 src web examples scripts package*.json tsconfig.json
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { runToSuccess } from '../support/servers/child-process.js';

const name = 'onrush-0.1.0';
const cache = join(import.meta.dirname, '../../.cache');

/** The options that make `startOnrush` and `runOnrush` run it. `buildReleased` must come first. */
export const released = { program: join(cache, name, 'dist/cli/main.js') };

/** Installs the dependencies of its own lock file, once. Of two processes that build it together, the first's stays. */
export async function buildReleased(): Promise<void> {
  if (existsSync(released.program)) return;
  mkdirSync(cache, { recursive: true });
  const draft = mkdtempSync(join(cache, `${name}-`));
  try {
    await runToSuccess('tar', ['-xzf', join(import.meta.dirname, `${name}.tar.gz`)], { cwd: draft });
    await runToSuccess(process.execPath, ['scripts/set-up.js'], { cwd: draft });
    if (!existsSync(released.program)) renameSync(draft, join(cache, name));
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
}
