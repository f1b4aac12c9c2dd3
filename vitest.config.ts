// A test file's folder and suffix decide its project. `quick` has every file that no list here takes from it.
import { defineConfig, type TestProjectInlineConfiguration } from 'vitest/config';
import { SkipReporter } from './test/support/skip-reporter.js';

const testsIn = (...folders: string[]) => folders.map((folder) => `test/${folder}/**/*.test.ts`);

/** These start a server, a browser or another program, or take long. */
const slow = [
  'test/**/*.slow.test.ts',
  ...testsIn('chaos', 'cli', 'cluster', 'copy', 'example-shop', 'faults', 'generated', 'intake', 'limits', 'live'),
  ...testsIn('monitoring', 'pages', 'runtimes', 'servers', 'upgrades'),
];
const installs = testsIn('install');

/** These run on SQLite in `quick` or `slow`, and again on each database server. */
const onEveryDatabase = testsIn(
  'behaviour',
  'races',
  'faults',
  'copy',
  'generated',
  'upgrades',
  'toolkit/on-every-database',
);

/** Tests of what only a database server can do, such as go away. */
const notOnSqlite = ['test/**/*.server.test.ts'];

const project = (name: string, test: TestProjectInlineConfiguration['test']) => ({
  extends: true as const,
  test: { name, sequence: { groupOrder: 1 }, ...test },
});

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
      project('quick', {
        include: ['test/**/*.test.ts'],
        exclude: [...slow, ...installs, ...notOnSqlite],
        // No program is to be found, so a test that needs one fails on every machine, not only on a fresh one.
        env: { PATH: '', TEST_PROGRAMS: 'none' },
        // Files share the drivers and the compiled schemas, so a test must undo what it does to a global.
        isolate: false,
        // A third of their time is spent waiting for deadlines and for a process's background jobs.
        maxWorkers: 4,
        sequence: { groupOrder: 0 },
      }),
      project('slow', { include: slow, exclude: [...installs, ...notOnSqlite] }),
      ...(['postgres', 'mysql'] as const).map((engine) =>
        project(engine, {
          include: [...onEveryDatabase, ...notOnSqlite],
          provide: { engine },
          isolate: false,
          globalSetup: 'test/support/global-setup.ts',
          setupFiles: 'test/support/skip-without-server.ts',
        }),
      ),
      // These come last, as an install takes both cores for a long time.
      project('install', {
        include: installs,
        exclude: notOnSqlite,
        sequence: { groupOrder: 2 },
        testTimeout: 300_000,
        hookTimeout: 300_000,
      }),
    ],
  },
});
