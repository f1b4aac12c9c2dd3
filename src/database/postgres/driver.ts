import pg from 'pg';
import { DatabaseError, type Fault } from '../database-error.js';
import { type Connection, type Driver, type Purpose, serverPoolSizes, timeouts } from '../driver.js';
import type { Statement } from '../statement.js';
import { postgresDialect } from './dialect.js';
import { RoundTrip } from './round-trip.js';

const guards = [
  `lock_timeout = ${timeouts.lockMs}`,
  `statement_timeout = ${timeouts.roundTripMs}`,
  `idle_in_transaction_session_timeout = ${timeouts.silentTransactionMs}`,
  'jit = off',
];

// A sale fills a table within seconds, long before the statistics notice. A plan that was kept from when the table
// was empty would scan it whole, so the ledger's connections are left no plan but an index probe.
const indexProbesOnly = [
  ...['seqscan', 'bitmapscan', 'sort', 'hashjoin', 'mergejoin', 'memoize'].map((step) => `enable_${step} = off`),
  'plan_cache_mode = force_generic_plan',
];

const settings: Record<Purpose, string[]> = {
  write: [...guards, ...indexProbesOnly],
  wait: [...guards, ...indexProbesOnly],
  snapshot: [...guards, ...indexProbesOnly],
  read: guards,
  maintenance: ['jit = off'],
};

function faultOf(error: unknown): Fault {
  if (!(error instanceof pg.DatabaseError)) return 'unavailable';
  const code = error.code ?? '';
  if (['40001', '40P01', '23505'].includes(code)) return 'conflict';
  if (code === '55P03') return 'locked';
  // Bad data, a broken constraint, a bad statement, a limit of the server's, a trigger.
  return /^(22|23|42|54|P0)/.test(code) ? 'rejected' : 'unavailable';
}

async function connect(url: string, purpose: Purpose): Promise<Connection> {
  const client = new pg.Client({
    connectionString: url,
    application_name: 'onrush',
    connectionTimeoutMillis: timeouts.connectMs,
    keepAlive: true,
  });
  const prepared = purpose === 'read' || purpose === 'maintenance' ? undefined : new Map<string, string>();

  const connection = {
    alive: true,
    async run(statements: readonly Statement[]): Promise<unknown[][][]> {
      try {
        return await new Promise((resolve, reject) =>
          client.query(new RoundTrip(statements, prepared, resolve, reject)),
        );
      } catch (error) {
        // Statements that were first prepared behind the failed one are in doubt, so the connection is given up.
        await connection.close();
        throw new DatabaseError(faultOf(error), (error as Error).message);
      }
    },
    async close(): Promise<void> {
      connection.alive = false;
      client.end().catch(() => {});
      client.connection.stream.destroy();
    },
  };
  client.on('error', connection.close);
  try {
    await client.connect();
    await client.query(settings[purpose].map((setting) => `SET ${setting}`).join('; '));
  } catch (error) {
    await connection.close();
    throw error;
  }
  return connection;
}

export const postgresDriver = (url: string): Driver => ({
  dialect: postgresDialect,
  poolSizes: serverPoolSizes,
  idleConnectionMs: 60_000,
  connect: (purpose) => connect(url, purpose),
});
