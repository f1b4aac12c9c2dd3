import { beforeEach } from 'vitest';
import { type DebianPackage, ensurePackages } from './servers/programs.js';

/** Given the command that would install what is missing, skips the file's tests and names it. */
export function skipUntilRun(installCommand: string | undefined): void {
  if (installCommand) beforeEach(({ skip }) => skip(`To enable it, run: ${installCommand}`));
}

/** Installs the packages if there is the right to, and otherwise skips. Gives whether they are there. */
export function skipWithoutPackage(...names: DebianPackage[]): boolean {
  const shortfall = ensurePackages(...names);
  skipUntilRun(shortfall?.command);
  return !shortfall;
}
