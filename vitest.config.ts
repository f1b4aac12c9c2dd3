import { defineConfig } from 'vitest/config';
import { SkipReporter } from './test/support/skip-reporter.js';

const testsIn = (...folders: string[]) => folders.map((folder) => `test/${folder}/**/*.test.ts`);

const onEveryDatabase = testsIn('behaviour', 'races', 'faults', 'copy', 'generated', 'toolkit/on-every-database');
const installs = testsIn('install');

/** Tests of what only a database server can do, such as go away. */
const needingServer = ['**/*.server.test.ts'];

export default defineConfig({
  test: {
    globalSetup: 'test/support/install-packages.ts',
    reporters: ['default', new SkipReporter()],
    // Tests mostly wait for other processes, so two cores have room for more than the default of one. CI prefers calm.
    maxWorkers: process.env.CI ? 2 : 3,
    maxConcurrency: 20,
    testTimeout: 60_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 30_000, interval: 100 } },
    projects: [
      ...(['sqlite', 'postgres', 'mysql'] as const).map((engine) => ({
        extends: true as const,
        test: {
          name: engine,
          include: onEveryDatabase,
          exclude: engine === 'sqlite' ? needingServer : [],
          provide: { engine },
          // These tests keep their state in other processes, so files can share the drivers and the compiled schemas.
          isolate: false,
          globalSetup: 'test/support/global-setup.ts',
          setupFiles: 'test/support/skip-without-server.ts',
        },
      })),
      { extends: true, test: { name: 'once', include: testsIn('*'), exclude: [...onEveryDatabase, ...installs] } },
      // These come last, as an install takes both cores for a long time.
      {
        extends: true,
        test: {
          name: 'install',
          include: installs,
          sequence: { groupOrder: 1 },
          testTimeout: 300_000,
          hookTimeout: 300_000,
        },
      },
    ],
  },
});
