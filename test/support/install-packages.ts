import { installNewestServers, usesNewestServers } from './servers/newest-servers.js';
import { debianPackages, ensurePackages, programPath } from './servers/programs.js';

/** Runs once before all tests, as test files that installed side by side would trip over apt's lock. */
export default function installPackages(): void {
  ensurePackages(...debianPackages.filter((name) => name !== 'wrk'));
  if (usesNewestServers) installNewestServers(programPath('patchelf'));
}
