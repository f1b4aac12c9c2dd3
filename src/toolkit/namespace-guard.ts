/**
 * A restored copy of a database derives the same names for its keys, queues and locks as its original. It must: it may
 * be the original's heir, with messages waiting. So the names on a server belong to one copy at a time. Its processes
 * hold them under a mark of where their database is, and a process of any other copy counts that server as down.
 */
import { createHash } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { coalesced } from './coalesced.js';
import { leaseMs } from './lock/lock-driver.js';

/** Eight hex digits each. `former` is the mark from before the database's last restart or failover. */
export interface Marks {
  current: string;
  former: string;
}

/**
 * Takes or keeps the names under the current mark, until soon after the process ends. Gives false if they are held
 * under neither mark. It passes the breaker by.
 */
export type Hold = (marks: Marks) => Promise<boolean>;

export interface DatabaseLocation {
  /** As last read. */
  readonly place: string;
  refresh(): Promise<unknown>;
}

/** By then, the hold of a copy that has stopped has lapsed. */
const patienceMs = 2 * leaseMs;

const taken =
  'Another copy of this database, such as its original or a restored backup, is being served with it. ' +
  'Stop that copy, or give this one a Redis, a virtual host and a ZooKeeper path of its own. Then start again.';

const markOf = (place: string): string => createHash('sha256').update(place).digest('hex').slice(0, 8);

export class NamespaceGuard {
  readonly #hold: Hold;
  readonly #database: DatabaseLocation;
  #marks: Marks;
  #deniedSinceMs: number | undefined;
  /** For good, or the copy would move in while its original restarts, and lock that out. */
  #evicted = false;

  constructor(hold: Hold, database: DatabaseLocation) {
    this.#hold = hold;
    this.#database = database;
    const mark = markOf(database.place);
    this.#marks = { current: mark, former: mark };
  }

  /** Throws while the names are another copy's. A question that gets no answer changes nothing. */
  readonly admit = coalesced(async (): Promise<void> => {
    if (!this.#evicted) await this.#ask().catch(() => {});
    if (this.#deniedSinceMs !== undefined) throw new Error(taken);
  });

  /** For the start, after the first contact. `ping` must lead to `admit`. It throws only if another copy is there, and stays. */
  async waitUntilFree(ping: () => Promise<void>): Promise<void> {
    while (this.#deniedSinceMs !== undefined) {
      if (this.#isOutOfPatience) throw new Error(taken);
      await sleep(200);
      await ping();
    }
  }

  get #isOutOfPatience(): boolean {
    return this.#deniedSinceMs !== undefined && performance.now() - this.#deniedSinceMs > patienceMs;
  }

  async #ask(): Promise<void> {
    let isHeld = await this.#holdAsLastRead();
    if (!isHeld) {
      this.#deniedSinceMs ??= performance.now();
      // The other processes of this copy may have noticed a restart of the database sooner.
      await this.#database.refresh();
      isHeld = await this.#holdAsLastRead();
    }
    if (isHeld) this.#deniedSinceMs = undefined;
    this.#evicted = this.#isOutOfPatience;
  }

  #holdAsLastRead(): Promise<boolean> {
    const current = markOf(this.#database.place);
    if (current !== this.#marks.current) this.#marks = { current, former: this.#marks.current };
    return this.#hold(this.#marks);
  }
}
