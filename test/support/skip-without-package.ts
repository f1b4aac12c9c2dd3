import { beforeEach } from 'vitest';
import { type DebianPackage, ensurePackages } from './servers/programs.js';

/** Given the command that would install what is missing, skips the file's tests and names it. */
export function skipUntilRun(installCommand: string | undefined): void {
  if (installCommand) beforeEach(({ skip }) => skip(`To enable it, run: ${installCommand}`));
}

/** Installs the package if there is the right to, and otherwise skips. */
export const skipWithoutPackage = (name: DebianPackage): void => skipUntilRun(ensurePackages(name)?.command);
