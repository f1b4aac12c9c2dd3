import { type DebianPackage, ensurePackagesOrExit } from '../test/support/servers/programs.js';
import type { ReadFigure } from './case.js';
import { cases } from './catalogue.js';
import { type DatabaseHost, type DatabaseName, databasePackages, startDatabaseHost } from './databases.js';
import { median, valuesOf } from './figures.js';
import { readOptions } from './options.js';
import { describeConditions } from './report/conditions.js';
import { figuresTable, type Measured } from './report/figures-table.js';
import { formatNumber } from './report/markdown.js';
import { targetsTable } from './report/targets-table.js';
import { runTrial, type Trial, trialKey } from './trial.js';

const packagesFor = ({ database, servers = [] }: Trial): DebianPackage[] => [
  'wrk',
  ...(database ? databasePackages[database] : []),
  ...servers.map((name) => `${name}-server` as const),
];

const options = readOptions();
const plans = options.cases.flatMap((name) =>
  options.runtimes.flatMap((runtime) =>
    options.databases.map((database) => ({ database, runtime, ...cases[name](database, options.scale, runtime) })),
  ),
);
const trials = plans
  .flatMap(({ trials, runtime }) => trials.map((trial) => ({ runtime, ...trial })))
  .filter(({ design, title }) => options.designs.includes(design) && title.includes(options.only));
const measured = new Map(trials.map((trial): [string, Measured] => [trialKey(trial), { trial, runs: [] }]));

if (trials.length === 0) {
  console.error('None of these cases runs these designs on these databases.');
  process.exit(1);
}
const packages = [...new Set(trials.flatMap(packagesFor))];
ensurePackagesOrExit(...packages);

const hosts = new Map<DatabaseName, DatabaseHost>();
try {
  for (const { database } of trials) {
    if (database && !hosts.has(database)) hosts.set(database, await startDatabaseHost[database]());
  }
  // Each round runs everything once, so that a machine that drifts treats all designs alike.
  for (let round = 1; round <= options.runs; round++) {
    for (const [key, { trial, runs }] of measured) {
      const figures = await runTrial(trial, trial.database && hosts.get(trial.database), options);
      runs.push(figures);
      const summary = Object.entries(figures).map(([name, value]) => `${name} ${formatNumber(Number(value))}`);
      console.error(`[${round}/${options.runs}] ${key}: ${summary.join(', ')}`);
    }
  }
} finally {
  await Promise.all([...hosts.values()].map((host) => host.stop()));
}

const targets = plans.flatMap(({ database, runtime, targets }) => {
  const read: ReadFigure = (trial, figure, summarise = median) =>
    summarise(valuesOf(measured.get(trialKey({ runtime, ...trial }))?.runs ?? [], figure));
  return targets.map((target) => ({ ...target, database, runtime, measured: target.value(read) }));
});

const sections = [
  describeConditions(options, hosts, packages),
  figuresTable([...measured.values()]),
  targetsTable(targets),
];
console.log(`\n${sections.join('\n\n')}`);
