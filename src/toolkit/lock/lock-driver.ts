/** How long a lock outlasts the last sign of life from its holder. */
export const leaseMs = 4000;

/** One owner's request for one lock, under an id that nobody else has. `take` and `withdraw` never overlap. */
export interface Bid {
  /** Whether the lock is now this bid's, for a lease from before the call. Called again while the answer is no. */
  take(): Promise<boolean>;
  /** Starts the lease afresh. False if the lock is no longer this bid's. */
  renew(): Promise<boolean>;
  /** Removes what the bid has on the server, and nothing of anybody else's. */
  withdraw(): Promise<unknown>;
}

export interface LockDriver {
  /** Whether a bid that is refused keeps a place in line, and calls `wake` when its turn may have come. */
  readonly keepsLine: boolean;
  readonly leaseMs: number;
  bid(name: string, id: string, wake: () => void): Bid;
}
