import { Command, InvalidArgumentError, Option } from 'commander';
import { type CaseName, cases } from './catalogue.js';
import { count } from './count-option.js';
import { type DatabaseName, databaseTitles } from './databases.js';
import { type DesignName, designTitles } from './designs.js';

export interface Options {
  cases: CaseName[];
  databases: DatabaseName[];
  designs: DesignName[];
  seconds: number;
  runs: number;
  maxRate: number;
  scale: number;
  nodeFlags: string[];
}

export function selection(name: string, choices: object): Option {
  const names = Object.keys(choices);
  return new Option(`--${name} <names>`, `comma-separated: ${names.join(', ')}`)
    .default(names, 'all')
    .argParser((text) => {
      const chosen = [...new Set(text.split(','))];
      if (chosen.every((one) => names.includes(one))) return chosen;
      throw new InvalidArgumentError(`Choose from ${names.join(', ')}.`);
    });
}

function fraction(text: string): number {
  if (Number(text) > 0 && Number(text) <= 1) return Number(text);
  throw new InvalidArgumentError('Give a number above 0, and 1 at most.');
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
    .addOption(selection('databases', databaseTitles))
    .addOption(selection('designs', designTitles))
    .option('--seconds <count>', 'the length of a run', count, 3)
    .option('--runs <count>', 'how many runs to take the median of', count, 3)
    .option('--max-rate <count>', 'how many requests to prepare for each second', count, 30_000)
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
