import type { TestProject } from 'vitest/node';
import { databaseServers } from './servers/database-servers.js';
import { ensurePackages } from './servers/programs.js';

declare module 'vitest' {
  interface ProvidedContext {
    /** SQLite, if there is none. */
    engine?: keyof typeof databaseServers;
    databaseServerUrl?: string;
    /** Set if the project's database server is not installed. */
    installCommand?: string;
  }
}

/** Runs once for each project that has tests in this run. */
export default async function startDatabaseServer(project: TestProject) {
  const engine = project.name as keyof typeof databaseServers;
  const givenUrl = process.env[`TEST_${engine.toUpperCase()}_URL`];
  if (givenUrl) return project.provide('databaseServerUrl', givenUrl);
  const { debianPackage, start } = databaseServers[engine];
  const shortfall = ensurePackages(debianPackage);
  if (shortfall) return project.provide('installCommand', shortfall.command);
  // Onrush runs thirteen hours ahead of this, so that a time read in the wrong zone cannot pass.
  // Some twenty processes may run on it at once, each with its own pools.
  const server = await start({ timeZone: '-05:00', settings: { max_connections: '400' } });
  project.provide('databaseServerUrl', server.url);
  return server.stop;
}
