import { Command, Option } from 'commander';
import { ensurePackagesOrExit } from '../../test/support/servers/programs.js';
import {
  type DatabaseName,
  databasePackages,
  databasesOption,
  databaseTitles,
  startDatabaseHost,
} from '../databases.js';
import { describeMachine, versionIn } from '../report/conditions.js';
import { fill } from './fill.js';
import { historyOf } from './history.js';
import { measure } from './measure.js';
import { turns } from './probe.js';
import { fullTable, summaryTable, type Timing } from './tables.js';

/** As near to empty as a database can be, and still fill a page. */
const fewOrders = 1000;

const options = new Command('npm run bench:breadth --')
  .description(
    'Times each route, screen, sweep and command on a nearly empty and a full database. The report goes to stdout.',
  )
  .addOption(databasesOption())
  .addOption(new Option('--orders <count>', 'the full size').choices(['10000', '100000', '1000000']).default('1000000'))
  .parse()
  .opts<{ databases: DatabaseName[]; orders: string }>();

ensurePackagesOrExit('chromium', ...options.databases.flatMap((name) => databasePackages[name]));

const timings: Timing[] = [];
const versions: string[] = [];
for (const name of options.databases) {
  const host = await startDatabaseHost[name]();
  versions.push(`${databaseTitles[name]} ${versionIn(host.version)}`);
  try {
    for (const history of [fewOrders, Number(options.orders)].map(historyOf)) {
      const title = `${databaseTitles[name]}, ${history.orders.toLocaleString('en')}`;
      const database = await host.createDatabase();
      try {
        await fill(name, database, history);
        console.error(`[${Math.round(process.uptime())} s] ${title}: filled`);
        timings.push({ title, times: await measure(database.url, history) });
        console.error(`[${Math.round(process.uptime())} s] ${title}: timed`);
      } finally {
        await database.drop();
      }
    }
  } finally {
    await host.stop();
  }
}

const conditions = [
  `- Machine: ${describeMachine()}`,
  `- Versions: Node ${process.versions.node}, ${versions.join(', ')}`,
  `- Each column is a database and its number of orders, in a tenth as many campaigns`,
  `- The fastest of ${turns} calls, one at a time; a screen is loaded twice, and a command is run once`,
];
console.log(`\n${[conditions.join('\n'), summaryTable(timings), fullTable(timings)].join('\n\n')}`);
