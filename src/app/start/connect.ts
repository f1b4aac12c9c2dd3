import type { Database } from '../../database/database.js';
import { type DatabaseAddress, type OpenOptions, openDatabase } from '../../database/open-database.js';

/** Names the database without its credentials or options. */
export function describeDatabase(address: DatabaseAddress): string {
  if (address.engine === 'sqlite') return `sqlite:${address.path}`;
  const { protocol, host, pathname } = new URL(address.url);
  return `${protocol}//${host}${pathname}`;
}

export function connect(
  address: DatabaseAddress,
  options: OpenOptions,
  setting = 'ONRUSH_DATABASE_URL',
): Promise<Database> {
  return openDatabase(address, options).catch((error: Error) => {
    throw new Error(`Cannot use the database ${describeDatabase(address)} (${setting}). ${error.message}`);
  });
}
