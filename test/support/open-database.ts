import { readDatabaseAddress } from '../../dist/app/config/config.js';
import { openDatabase } from '../../dist/database/open-database.js';

/** Opens a test's database as Onrush itself would. The caller closes it. */
export const openAsOnrush = ({ url }: { url: string }, options = {}) =>
  openDatabase(readDatabaseAddress({ databaseUrl: url }), options);
