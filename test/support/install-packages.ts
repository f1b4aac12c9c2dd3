import { usesNewestServers } from './servers/newest-servers.js';
import { debianPackages, ensureNewestServers, ensurePackages } from './servers/programs.js';

/** Runs once before all tests, as test files that installed side by side would trip over apt's lock. */
export default function installPackages(): void {
  if (usesNewestServers) ensureNewestServers();
  ensurePackages(...debianPackages.filter((name) => name !== 'wrk' && name !== 'patchelf'));
}
