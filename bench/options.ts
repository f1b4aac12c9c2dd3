import { Command } from 'commander';
import { type RuntimeName, runtimes } from '../test/support/servers/runtimes.js';
import { type CaseName, cases } from './catalogue.js';
import { type DatabaseName, databasesOption } from './databases.js';
import { type DesignName, designTitles } from './designs.js';
import { count, fraction, selection } from './option-parsers.js';
import type { RunOptions } from './trial.js';

export interface Options extends RunOptions {
  cases: CaseName[];
  databases: DatabaseName[];
  designs: DesignName[];
  runtimes: RuntimeName[];
  only: string;
  runs: number;
  scale: number;
}

export function readOptions(): Options {
  return new Command('npm run bench --')
    .description('Measures Onrush beside the usual designs. The report goes to stdout, progress to stderr.')
    .addOption(
      selection('cases', cases).default(
        Object.keys(cases).filter((name) => name !== 'soak'),
        'all but soak',
      ),
    )
    .addOption(databasesOption())
    .addOption(selection('designs', designTitles))
    .addOption(selection('runtimes', runtimes).default(['own'], 'own, the Node.js that runs this'))
    .option('--only <text>', 'leaves out the rows whose title lacks this text', '')
    .option('--seconds <count>', 'the length of a run', count, 3)
    .option('--runs <count>', 'how many runs to take the median of', count, 3)
    .option('--max-rate <count>', 'how many requests to prepare for each second', count, 40_000)
    .option('--scale <fraction>', 'shrinks fixed sizes, such as the million orders, for a quick look', fraction, 1)
    .option(
      '--node-flags <flags>',
      'space-separated, for the Onrush process, such as --node-flags=--cpu-prof',
      (text) => text.split(' ').filter(Boolean),
      [],
    )
    .parse()
    .opts<Options>();
}
