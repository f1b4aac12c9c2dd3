/**
 * `npm run simulate -- --seed 7 --commands 50000` plays seeds 7 to 16, each on a new database. It ends by listing how often
 * it met each answer, event, size of batch and corner of the contract. A run takes one core, so give each core its own seeds.
 */
import { randomInt } from 'node:crypto';
import { Command, InvalidArgumentError } from 'commander';
import { commandsPerSeed, simulate } from './simulate.js';
import { Tally } from './tally.js';

function wholeNumber(text: string): number {
  if (/^[1-9]\d{0,8}$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give a whole number from 1 to 999999999.');
}

const { seed: firstSeed = randomInt(1, 900_000_000), commands } = new Command('npm run simulate --')
  .description(`Checks the ledger against a model. Each ${commandsPerSeed} commands take the next seed.`)
  .option('--seed <number>', 'the first seed (default: a random one)', wholeNumber)
  .option('--commands <count>', `rounded up to a multiple of ${commandsPerSeed}`, wholeNumber, 1_000_000)
  .parse()
  .opts<{ seed?: number; commands: number }>();

const seeds = Math.ceil(commands / commandsPerSeed);
const range = `seeds ${firstSeed} to ${firstSeed + seeds - 1}`;
const tally = new Tally();
console.error(`Playing ${range}`);
try {
  for (let played = 1; played <= seeds; played++) {
    await simulate(firstSeed + played - 1, tally);
    if (played % 10 === 0) console.error(`${played * commandsPerSeed} commands`);
  }
  for (const name of [...tally.counts.keys()].sort())
    console.log(`${String(tally.counts.get(name)).padStart(9)}  ${name}`);
  console.log(`The ledger and the model agree on ${seeds * commandsPerSeed} commands, ${range}.`);
} catch (error) {
  const { message, cause } = error as Error;
  console.error(cause ?? error);
  console.error(`\n${message}`);
  process.exitCode = 1;
}
