import { Audiences } from '../audiences/audiences.js';
import { createIsMember, prepareSelectMembers } from '../audiences/membership.js';
import { createServer } from '../http/server.js';
import type { Services } from '../http/services.js';
import { Ledger } from '../ledger/ledger.js';
import { LiveSettings } from '../settings/live-settings.js';
import { Storefront } from '../storefront/storefront.js';
import { repeat } from '../toolkit/repeat.js';
import { type Flags, readDatabaseAddress, readSetting } from './config.js';
import { connect, describeDatabase } from './connect.js';
import { listen } from './listen.js';
import { createFailureReporter, createLogger } from './logging.js';
import { type LoadedSecrets, loadSecrets } from './secrets.js';
import { version } from './version.js';

export interface Engine extends LoadedSecrets {
  url: string;
  database: string;
  /** Stops listening, answers the requests in flight, and closes the database. */
  stop(): Promise<void>;
}

export async function startEngine(flags: Flags): Promise<Engine> {
  const [host, port, address] = [readSetting('host', flags), readSetting('port', flags), readDatabaseAddress(flags)];
  const logger = createLogger(readSetting('logLevel', flags));
  const reportFailure = createFailureReporter(logger);
  const loaded = loadSecrets(flags);

  const database = await connect(address, { readOnly: false });
  const ledger = new Ledger(database, prepareSelectMembers(database.dialect));
  const settings = new LiveSettings(database);
  const audiences = new Audiences(database);
  const services: Services = {
    audiences,
    ledger,
    settings,
    storefront: new Storefront(ledger),
    isMember: createIsMember(database),
  };
  await settings.refresh();
  const api = await createServer(services, { secrets: loaded.secrets, version, logger, reportFailure });
  const { url, drain } = await listen(api, host, port);

  const failureOf = (job: string) => (error: unknown) => reportFailure(error, { job });
  const jobs = [
    repeat(100, () => ledger.sweeper.startDue(failureOf('sweep')), failureOf('sweep')),
    repeat(250, () => settings.refresh(), failureOf('settings')),
    repeat(1000, ledger.relay, failureOf('relay')),
    repeat(5000, (signal) => audiences.lists.discardLoose(signal), failureOf('audiences')),
  ];
  logger.info({ version, url, database: describeDatabase(address) }, 'started');

  return {
    ...loaded,
    url,
    database: describeDatabase(address),
    async stop() {
      logger.info('stopping');
      await drain();
      await Promise.all(jobs.map((job) => job.stop()));
      await ledger.sweeper.stop();
      await database.close();
      logger.info('stopped');
    },
  };
}
