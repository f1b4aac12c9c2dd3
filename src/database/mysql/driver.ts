import type { Connection as Client, QueryError } from 'mysql2';
import type { Purpose } from '../connections.js';
import { DatabaseError, type Fault } from '../database-error.js';
import { type Connection, type Driver, serverPoolSizes, timeouts } from '../driver.js';
import { splitBySize } from '../split-by-size.js';
import type { Statement } from '../statement.js';
import { mysqlDialect } from './dialect.js';
import { prepareLogIn, socketOf } from './log-in.js';

function sessionFor(purpose: Purpose): string {
  const writes = purpose === 'write' || purpose === 'wait';
  const settings = [
    // Also clears NO_BACKSLASH_ESCAPES, under which the driver's escaping would be wrong.
    "sql_mode = 'STRICT_ALL_TABLES,NO_ENGINE_SUBSTITUTION'",
    "time_zone = '+00:00'",
    // A server's owner may have set these otherwise for all, which would cut lists short or refuse statements.
    'autocommit = 1',
    "completion_type = 'NO_CHAIN'",
    'sql_select_limit = 18446744073709551615',
    'sql_big_selects = 1',
    'sql_safe_updates = 0',
    'unique_checks = 1',
    `innodb_lock_wait_timeout = ${timeouts.lockMs / 1000}`,
    // The ledger names its indexes, so there is no need to size each key's range first.
    ...(writes || purpose === 'snapshot' ? ['eq_range_index_dive_limit = 1'] : []),
    // An audit groups by item, at over 1 KiB each. Past this size that goes to disk, and takes ten times as long.
    ...(purpose === 'maintenance' ? ['tmp_table_size = 268435456', 'max_heap_table_size = 268435456'] : []),
    ...(writes ? [`wait_timeout = ${timeouts.silentTransactionMs / 1000}`] : []),
  ];
  // Each product runs only the comment that is meant for it. MySQL gives up an index for a scan when a list of keys
  // passes a limit on memory, and MariaDB can be told to pass over CHECK constraints.
  const ofProduct = '/*!80000 , range_optimizer_max_mem_size = 0 */ /*M! , check_constraint_checks = 1 */';
  return `SET NAMES utf8mb4; SET SESSION ${settings.join(', ')} ${ofProduct};
    SET SESSION TRANSACTION ISOLATION LEVEL ${writes ? 'READ COMMITTED' : 'REPEATABLE READ'}`;
}

const packetTooLarge = 1153;

function faultOf({ errno = 0, sqlState = '', fatal }: QueryError): Fault {
  if ([1213, 1020, 1062].includes(errno)) return 'conflict';
  if (errno === 1205) return 'locked';
  if (errno === packetTooLarge) return 'rejected';
  // Bad data, a broken constraint, a bad statement or a trigger. MySQL files a broken CHECK (3819) under no such class.
  return !fatal && (errno === 3819 || /^(22|23|42|45)/.test(sqlState)) ? 'rejected' : 'unavailable';
}

/** Well within the server's `max_allowed_packet`. */
const packetLength = 1_000_000;

async function openSession(client: Client, purpose: Purpose): Promise<Connection> {
  const inFlight = new Set<(error: Error) => void>();

  const send = (texts: string[]): Promise<unknown[][][]> =>
    new Promise((resolve, reject) => {
      inFlight.add(reject);
      client.query(texts.join(';'), (error, results) => {
        inFlight.delete(reject);
        if (!error) return resolve((texts.length === 1 ? [results] : results) as unknown[][][]);
        const fault = faultOf(error);
        reject(new DatabaseError(fault, error.message || error.code));
        if (fault === 'unavailable') connection.close();
      });
    });

  const connection = {
    alive: true,
    async run(statements: readonly Statement[]): Promise<unknown[][][]> {
      const texts = statements.map(({ sql, params }) => client.format(sql, params as unknown[]));
      const results: unknown[][][] = [];
      for (const packet of splitBySize(texts, packetLength, ({ length }) => length))
        results.push(...(await send(packet)));
      return results;
    },
    async close(): Promise<void> {
      // The driver only half closes its socket, which a server that hangs would keep open for ever.
      const stream = socketOf(client);
      if (connection.alive && inFlight.size === 0) {
        client.end(() => {});
        stream.destroySoon();
      } else {
        client.destroy();
        stream.destroy();
      }
      connection.alive = false;
      for (const reject of inFlight) reject(new DatabaseError('unavailable', 'The database connection was lost'));
    },
  };
  client.on('error', connection.close);
  // The driver's own time-out ends with the login.
  const deadline = setTimeout(connection.close, timeouts.roundTripMs);
  await connection
    .run([{ sql: sessionFor(purpose), params: [] }])
    .finally(() => clearTimeout(deadline))
    .catch(async (error) => {
      await connection.close();
      throw error;
    });
  return connection;
}

export function mysqlDriver(url: string): Driver {
  const logIn = prepareLogIn(url);
  return {
    dialect: mysqlDialect,
    poolSizes: serverPoolSizes,
    // The server's `wait_timeout` also runs between transactions, so the pool lets go first.
    idleConnectionMs: timeouts.silentTransactionMs - 2000,
    connect: async (purpose) => openSession(await logIn(), purpose),
  };
}
