import { type DebianPackage, ensurePackages } from '../test/support/servers/programs.js';
import type { ReadFigure } from './case.js';
import { cases } from './catalogue.js';
import { type DatabaseHost, type DatabaseName, startDatabaseHost } from './databases.js';
import { median, valuesOf } from './figures.js';
import { readOptions } from './options.js';
import { describeConditions } from './report/conditions.js';
import { figuresTable, type Measured } from './report/figures-table.js';
import { formatNumber } from './report/markdown.js';
import { targetsTable } from './report/targets-table.js';
import { runTrial, type Trial, trialKey } from './trial.js';

function packagesFor({ database, servers = [] }: Trial): DebianPackage[] {
  const packages: DebianPackage[] = ['wrk'];
  if (database === 'postgres') packages.push('postgresql');
  if (database === 'mariadb') packages.push('mariadb-server');
  return [...packages, ...servers.map((name) => `${name}-server` as const)];
}

const options = readOptions();
const plans = options.cases.flatMap((name) =>
  options.databases.map((database) => ({ database, ...cases[name](database, options.scale) })),
);
const trials = plans.flatMap((plan) => plan.trials).filter(({ design }) => options.designs.includes(design));
const measured = new Map(trials.map((trial): [string, Measured] => [trialKey(trial), { trial, runs: [] }]));

const packages = [...new Set(trials.flatMap(packagesFor))];
const shortfall = ensurePackages(...packages);
if (trials.length === 0 || shortfall) {
  console.error(
    shortfall
      ? `The benchmark needs ${shortfall.missing.join(', ')}. Run: ${shortfall.command}`
      : 'None of these cases runs these designs on these databases.',
  );
  process.exit(1);
}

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

const read: ReadFigure = (trial, figure, summarise = median) =>
  summarise(valuesOf(measured.get(trialKey(trial))?.runs ?? [], figure));
const targets = plans.flatMap(({ database, targets }) => targets.map((target) => ({ ...target, database })));

const sections = [
  describeConditions(options, hosts, packages),
  figuresTable([...measured.values()]),
  targetsTable(targets, read),
];
console.log(`\n${sections.join('\n\n')}`);
