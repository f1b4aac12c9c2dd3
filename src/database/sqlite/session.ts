import { DatabaseSync, type StatementSyncInstance } from '@photostructure/sqlite';
import type { Fault } from '../database-error.js';

export interface SessionOptions {
  path: string;
  readOnly: boolean;
  writes: boolean;
  busyTimeoutMs: number;
  cacheKib: number;
}

export type Request = [sql: string, params: readonly unknown[]][];

export type Reply = { rows: unknown[][][] } | { fault: Fault; message: string };

const [genericError, busy, tooBig, constraint, mismatch] = [1, 5, 18, 19, 20];
const duplicateKey = [1555, 2067];

function faultOf(extendedCode = 0): Fault {
  const code = extendedCode & 0xff;
  if (code === busy) return 'locked';
  if (duplicateKey.includes(extendedCode)) return 'conflict';
  return [genericError, tooBig, constraint, mismatch].includes(code) ? 'rejected' : 'unavailable';
}

/** One SQLite connection. Its calls block the thread that makes them. */
export class Session {
  readonly #database: InstanceType<typeof DatabaseSync>;
  readonly #prepared = new Map<string, StatementSyncInstance>();

  constructor({ path, readOnly, writes, busyTimeoutMs, cacheKib }: SessionOptions) {
    this.#database = new DatabaseSync(path, { readOnly, timeout: busyTimeoutMs });
    // fullfsync matters on macOS alone, where a plain fsync leaves the data in the drive's cache.
    this.#database.exec(`PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA cache_size = -${cacheKib}`);
    // Each statement's undo log would go to a temporary file. With rare checkpoints, a page that many batches have
    // changed is copied to the main file only once.
    if (writes) this.#database.exec('PRAGMA temp_store = MEMORY; PRAGMA wal_autocheckpoint = 30000');
  }

  run(request: Request): Reply {
    try {
      return { rows: request.map(([sql, params]) => this.#execute(sql, params)) };
    } catch (error) {
      const { errcode, message } = error as Error & { errcode?: number };
      return { fault: faultOf(errcode), message };
    }
  }

  close(): void {
    this.#database.close();
  }

  #execute(sql: string, params: readonly unknown[]): unknown[][] {
    // Some failures end the transaction by themselves, and a failed BEGIN never starts one.
    if (sql === 'ROLLBACK' && !this.#database.isTransaction) return [];
    let prepared = this.#prepared.get(sql);
    if (!prepared) {
      prepared = this.#database.prepare(sql);
      prepared.setReturnArrays(true);
      this.#prepared.set(sql, prepared);
    }
    if (/^\s*SELECT/.test(sql)) return prepared.all(...params);
    // Only `run` says which error it met.
    prepared.run(...params);
    return [];
  }
}
