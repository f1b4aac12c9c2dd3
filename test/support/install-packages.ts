import { parseCLI, type TestProject } from 'vitest/node';
import { usesNewestServers } from './servers/newest-servers.js';
import { debianPackages, ensureNewestServers, ensurePackages } from './servers/programs.js';
import { runtimePath } from './servers/runtimes.js';

/** A run of all the slow tests installs their packages at its start. In any other, each file asks for its own. */
export default function installPackages(project: TestProject): void {
  // Each project inherits this step.
  if (!project.isRootProject()) return;
  // The quick tests could not install it, as they find no programs.
  runtimePath();
  if (usesNewestServers) ensureNewestServers();
  const namesFiles = parseCLI(['vitest', ...process.argv.slice(2)]).filter.length > 0;
  if (namesFiles || !project.vitest.projects.some(({ name }) => name === 'slow')) return;
  ensurePackages(...debianPackages.filter((name) => name !== 'wrk' && name !== 'patchelf'));
}
