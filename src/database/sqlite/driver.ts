import { Worker } from 'node:worker_threads';
import type { Purpose } from '../connections.js';
import { DatabaseError } from '../database-error.js';
import { type Connection, type Driver, timeouts } from '../driver.js';
import type { Statement } from '../statement.js';
import { sqliteDialect } from './dialect.js';
import type { Reply, Request, SessionOptions } from './session.js';

/** Each connection lives on a thread of its own, so that no statement and no disk flush holds up HTTP. */
function connect(options: SessionOptions): Connection {
  // A long read, such as an export, would grow a reader's young heap to 48 MB for nothing.
  const resourceLimits = options.writes ? {} : { maxYoungGenerationSizeMb: 6 };
  const worker = new Worker(new URL('./worker.js', import.meta.url), { workerData: options, resourceLimits });
  const exited = new Promise((resolve) => worker.once('exit', resolve));
  const waiting: ((reply: Reply) => void)[] = [];
  let lossMessage = 'The database did not answer in time';

  const connection = {
    alive: true,
    async run(statements: readonly Statement[]): Promise<unknown[][][]> {
      if (!connection.alive) throw new DatabaseError('unavailable', lossMessage);
      worker.postMessage(statements.map(({ sql, params }) => [sql, params]) satisfies Request);
      const reply = await new Promise<Reply>((resolve) => waiting.push(resolve));
      if ('fault' in reply) throw new DatabaseError(reply.fault, reply.message);
      return reply.rows;
    },
    async close(): Promise<void> {
      connection.alive = false;
      for (const answer of waiting.splice(0)) answer({ fault: 'unavailable', message: lossMessage });
      worker.postMessage('close');
      await exited;
    },
  };
  worker.on('message', (reply: string) => waiting.shift()?.(JSON.parse(reply)));
  worker.on('error', (error) => {
    lossMessage = error.message;
    connection.close();
  });
  return connection;
}

const cacheKib: Record<Purpose, number> = { write: 64_000, wait: 2000, snapshot: 8000, read: 2000, maintenance: 8000 };

export const sqliteDriver = (path: string, readOnly: boolean): Driver => ({
  dialect: sqliteDialect,
  poolSizes: { write: 1, wait: 1, snapshot: 3, read: 3, maintenance: 1 },
  idleConnectionMs: 60_000,
  connect: async (purpose) =>
    connect({
      path,
      readOnly,
      writes: purpose === 'write',
      busyTimeoutMs: purpose === 'maintenance' ? timeouts.maintenanceMs : timeouts.lockMs,
      cacheKib: cacheKib[purpose],
    }),
});
