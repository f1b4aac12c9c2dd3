import { randomInt } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Command, Option } from 'commander';
import { count } from '../../bench/option-parsers.js';
import { ensureNewestServers, ensurePackagesOrExit } from '../support/servers/programs.js';
import { problemsIn } from './checks.js';
import { products } from './databases.js';
import { packagesFor, scenarios, startDeployment } from './deployment.js';
import { planRounds } from './plan.js';
import { report, seconds } from './report.js';
import { runChaos } from './run-chaos.js';

const command = new Command('npm run chaos --')
  .description('Breaks a throwaway deployment under load. The report goes to stdout, progress to stderr.')
  .addOption(new Option('--database <name>', 'the server to run on').choices(Object.keys(products)).default('postgres'))
  .addOption(new Option('--scenario <name>', 'adds faults that need another deployment').choices(scenarios))
  .option('--faults <count>', 'how many faults to inflict', count, 200)
  .option('--seed <text>', "decides the faults and the buyers' choices (default: a new one)")
  .option('--logs <folder>', "keeps the processes' logs there")
  .parse();
const { database, scenario, faults, seed = String(randomInt(1e9)), logs } = command.opts();

if (scenario === 'full-disk' && database !== 'postgres') command.error('error: full-disk needs --database postgres');
ensurePackagesOrExit(...packagesFor({ database }));
if (database === 'mysql') ensureNewestServers();

const layout = `--database ${database}${scenario ? ` --scenario ${scenario}` : ''}`;
console.log(`npm run chaos -- ${layout} --faults ${faults} --seed ${seed}\n`);
const deployment = await startDeployment({ database, scenario });
let done = 0;
try {
  const outcome = await runChaos(deployment, {
    seed,
    rounds: planRounds(seed, faults, scenario),
    buyersPerSecond: 10,
    onRecovered({ round, recoveryMs }) {
      done += round.length;
      const names = round.map(({ name }) => name).join('; ');
      console.error(`${new Date().toISOString()} ${done}/${faults} ${names}: back in ${seconds(recoveryMs)} s`);
    },
  });
  console.log(report(outcome));
  if (problemsIn(outcome.problems).length > 0) process.exitCode = 1;
} finally {
  if (logs) {
    mkdirSync(logs, { recursive: true });
    for (const life of deployment.nodes.flatMap(({ lives }) => lives)) {
      writeFileSync(join(logs, `${life.pid}.log`), life.output());
    }
  }
  await deployment.stop();
}
