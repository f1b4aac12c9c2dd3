export interface Lease {
  /** Aborts once the lock may belong to somebody else. */
  readonly lost: AbortSignal;
  /** Never fails: a lock that cannot be given back lapses. */
  release(): Promise<void>;
}

export interface Attempt {
  /** In one process, an owner that has the lock gets it again at once, and keeps it until each lease is released. */
  owner: string;
  waitMs: number;
  /** Gives up waiting. */
  signal?: AbortSignal;
}

/** Named locks among all processes, renewed while held. They save work; no guarantee may rest on one. */
export interface Locks {
  /** Gives nothing if somebody else kept the lock for all of the wait. Fails if the server cannot be asked. */
  acquire(name: string, attempt: Attempt): Promise<Lease | undefined>;
}
