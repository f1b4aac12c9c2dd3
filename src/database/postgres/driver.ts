import pg from 'pg';
import type { Purpose } from '../connections.js';
import { DatabaseError, type Fault } from '../database-error.js';
import { type Connection, type Driver, serverPoolSizes, timeouts } from '../driver.js';
import type { Statement } from '../statement.js';
import { postgresDialect } from './dialect.js';
import { createClient, type Login, toLogin } from './login.js';
import { RoundTrip } from './round-trip.js';
import { applySettings, nameSession } from './settings.js';

const oldestVersion = 14;

function faultOf(error: unknown): Fault {
  if (!(error instanceof pg.DatabaseError)) return 'unavailable';
  const code = error.code ?? '';
  if (['40001', '40P01', '23505'].includes(code)) return 'conflict';
  if (code === '55P03') return 'locked';
  // Bad data, a broken constraint, a bad statement, a limit of the server's, a trigger.
  return /^(22|23|42|54|P0)/.test(code) ? 'rejected' : 'unavailable';
}

const send = (client: pg.Client, statements: readonly Statement[], prepared?: Map<string, string>) =>
  new Promise<unknown[][][]>((resolve, reject) => client.query(new RoundTrip(statements, prepared, resolve, reject)));

/** A session that is ours alone keeps its settings and its prepared statements. */
async function ownSession(client: pg.Client, purpose: Purpose): Promise<Connection['run']> {
  const prepared = purpose === 'read' || purpose === 'maintenance' ? undefined : new Map<string, string>();
  await send(client, [nameSession, applySettings(purpose, 'session')]);
  return (statements) => send(client, statements, prepared);
}

/**
 * A pooler may give each transaction another session, and then lend that to somebody else. So nothing is left in it:
 * the settings travel with each transaction's first round trip. A round trip with no BEGIN is a transaction too.
 */
function borrowedSessions(client: pg.Client, purpose: Purpose): Connection['run'] {
  const settings = applySettings(purpose, 'transaction');
  return async (statements) => {
    if (client.getTransactionStatus() !== 'I') return send(client, statements);
    const place = statements[0]?.sql.startsWith('BEGIN') ? 1 : 0;
    return (await send(client, statements.toSpliced(place, 0, settings))).toSpliced(place, 1);
  };
}

/** A pooler makes up the process id that it gives at the login, as it cannot know which process will serve. */
async function openSession(client: pg.Client, login: Login, purpose: Purpose): Promise<Connection['run']> {
  await client.connect();
  const { rows } = await client.query("SELECT pg_backend_pid() AS pid, current_setting('server_version') AS version");
  const [{ pid, version }] = rows;
  if (Number.parseInt(version, 10) < oldestVersion)
    throw new Error(`It is PostgreSQL ${version}, and Onrush needs ${oldestVersion} or later.`);
  const isOwn = !login.pooled && pid === (client as unknown as { processID: number }).processID;
  return isOwn ? ownSession(client, purpose) : borrowedSessions(client, purpose);
}

const certificateAdvice =
  "Onrush checks the server's certificate and its host name, even with sslmode=require. " +
  "Add sslrootcert=FILE to the URL, with the PEM file of your provider's authority.";

async function connect(login: Login, purpose: Purpose): Promise<Connection> {
  const client = createClient(login);
  let alive = true;
  async function close(): Promise<void> {
    alive = false;
    client.end().catch(() => {});
    client.connection.stream.destroy();
  }
  client.on('error', close);
  // If its wait for the standby is cancelled, a commit succeeds with no more than a warning.
  client.on('notice', ({ routine, message }) => {
    if (routine === 'SyncRepWaitForLSN') client.connection.emit('error', new Error(message));
  });
  // The driver's own time-out ends with the login.
  const deadline = setTimeout(close, timeouts.roundTripMs);
  const run = await openSession(client, login, purpose)
    .finally(() => clearTimeout(deadline))
    .catch(async (error: Error) => {
      await close();
      throw /certificate/i.test(error.message) && !(error instanceof pg.DatabaseError)
        ? new Error(`${error.message}. ${certificateAdvice}`)
        : error;
    });
  return {
    get alive() {
      return alive;
    },
    run: (statements) =>
      run(statements).catch(async (error: Error) => {
        // Statements that were first prepared behind the failed one are in doubt, so the connection is given up.
        await close();
        throw new DatabaseError(faultOf(error), error.message);
      }),
    close,
  };
}

export function postgresDriver(url: string): Driver {
  const login = toLogin(url);
  return {
    dialect: postgresDialect,
    poolSizes: serverPoolSizes,
    idleConnectionMs: 60_000,
    connect: (purpose) => connect(login, purpose),
  };
}
