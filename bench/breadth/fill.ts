import { startOnrush } from '../../test/support/servers/onrush.js';
import type { Database, DatabaseName } from '../databases.js';
import { callAsShop, createFlashSale, createGroupBuy, createRedPacket } from '../shop.js';
import { ledgerStatements } from './fill-ledger.js';
import { logStatements } from './fill-logs.js';
import type { History } from './history.js';
import { makeNumbers, numbersTable } from './insert-from.js';

const filled =
  'campaigns items orders teams payments refunds event_batches activity deliveries loose_counts count_sums';

const analyze = filled.split(' ').map((table) => `ANALYZE TABLE onrush_${table}`);

/** What each server would soon do by itself. SQLite keeps no statistics. */
const settle: Record<DatabaseName, string[]> = {
  sqlite: [],
  postgres: ['VACUUM ANALYZE', 'CHECKPOINT'],
  mariadb: analyze,
  mysql: analyze,
};

/** Onrush makes the tables and one campaign of each kind, and SQL makes the rest. */
export async function fill(name: DatabaseName, database: Database, history: History): Promise<void> {
  const server = await startOnrush({ databaseUrl: database.url });
  const { url } = server;
  try {
    await Promise.all([
      createFlashSale(url, 'sale'),
      createGroupBuy(url, 'group'),
      createRedPacket(url, 'packet', 1000),
    ]);
    await callAsShop(url, 'POST', '/v1/subscriptions', { transport: 'webhook', url: `${url}/unused`, paused: true });
    await callAsShop(url, 'PUT', '/v1/audiences/members', { buyerIds: ['member'] });
  } finally {
    await server.terminate();
  }
  for (const sql of [
    ...makeNumbers(history.orders),
    ...ledgerStatements(history),
    ...logStatements(history),
    `DROP TABLE ${numbersTable}`,
    ...settle[name],
  ])
    await database.execute(sql);
}
