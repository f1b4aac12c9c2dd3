import type { Purpose } from './connections.js';
import type { Dialect } from './dialect.js';
import type { Statement } from './statement.js';

export interface Connection {
  /** Sends the statements in one round trip and gives each one's rows. After a failure, the rest have no effect. */
  run(statements: readonly Statement[]): Promise<unknown[][][]>;
  /** False once the connection is known to be lost. */
  readonly alive: boolean;
  /** Fails whatever is in flight. */
  close(): Promise<void>;
}

export interface Driver {
  readonly dialect: Dialect;
  readonly poolSizes: Record<Purpose, number>;
  /** How long an unused connection is kept. */
  readonly idleConnectionMs: number;
  connect(purpose: Purpose): Promise<Connection>;
}

export const timeouts = {
  connectMs: 3000,
  lockMs: 3000,
  /** The server ends a transaction that is silent for this long, so a frozen process cannot keep a lock. */
  silentTransactionMs: 6000,
  roundTripMs: 8000,
  maintenanceMs: 3_600_000,
} as const;

export const serverPoolSizes: Record<Purpose, number> = { write: 3, wait: 4, snapshot: 3, read: 4, maintenance: 1 };
