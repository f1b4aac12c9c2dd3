import { beforeEach } from 'vitest';
import { type DebianPackage, ensurePackages } from './servers/programs.js';

/** Installs the package if there is the right to. Otherwise the file's tests are skipped, with the command to run. */
export function skipWithoutPackage(name: DebianPackage): void {
  const shortfall = ensurePackages(name);
  if (shortfall) beforeEach(({ skip }) => skip(`To enable it, run: ${shortfall.command}`));
}
