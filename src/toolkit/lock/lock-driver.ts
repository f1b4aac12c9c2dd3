/** How long a lock outlasts the last sign of life from its holder. */
export const leaseMs = 4000;

/** One owner's request for one lock, under an id that nobody else has. `take` and `withdraw` never overlap. */
export interface LockRequest {
  /** Whether the lock is now this request's, for a lease from before the call. Called again while the answer is no. */
  take(): Promise<boolean>;
  /** Starts the lease afresh. False if the lock is no longer this request's. */
  renew(): Promise<boolean>;
  /** Removes what the request has on the server, and nothing of anybody else's. */
  withdraw(): Promise<unknown>;
}

export interface LockDriver {
  /** Whether a request that is refused keeps a place in line, and calls `wake` when its turn may have come. */
  readonly keepsLine: boolean;
  readonly leaseMs: number;
  request(name: string, id: string, wake: () => void): LockRequest;
}
