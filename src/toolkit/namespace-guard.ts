/**
 * A restored copy of a database derives the same names for its keys, queues and locks as its original. It must: it may
 * be the original's heir, with messages waiting. So the names on a server belong to one copy at a time. Its processes
 * hold them under a mark of where their database is, and a process of any other copy counts that server as down.
 */
import { createHash } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { coalesced } from './coalesced.js';
import type { Dependency } from './dependency.js';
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

/**
 * Has each ping of the server fail while the names are another copy's. Gives the function for the start to call after
 * the first contact, which throws only if another copy is there, and stays.
 */
export function guardNamespace(dependency: Dependency, hold: Hold, database: DatabaseLocation): () => Promise<void> {
  let marks: Marks = { current: markOf(database.place), former: markOf(database.place) };
  let deniedSinceMs: number | undefined;
  /** For good, or the copy would move in while its original restarts, and lock that out. */
  let evicted = false;
  const isOutOfPatience = (): boolean => deniedSinceMs !== undefined && performance.now() - deniedSinceMs > patienceMs;

  function holdAsLastRead(): Promise<boolean> {
    const current = markOf(database.place);
    if (current !== marks.current) marks = { current, former: marks.current };
    return hold(marks);
  }

  async function ask(): Promise<void> {
    let isHeld = await holdAsLastRead();
    if (!isHeld) {
      deniedSinceMs ??= performance.now();
      // The other processes of this copy may have noticed a restart of the database sooner.
      await database.refresh();
      isHeld = await holdAsLastRead();
    }
    if (isHeld) deniedSinceMs = undefined;
    evicted = isOutOfPatience();
  }

  dependency.admit = coalesced(async () => {
    // A question that gets no answer changes nothing.
    if (!evicted) await ask().catch(() => {});
    if (deniedSinceMs !== undefined) throw new Error(taken);
  });

  return async () => {
    while (deniedSinceMs !== undefined) {
      if (isOutOfPatience()) throw new Error(taken);
      await sleep(200);
      await dependency.check();
    }
  };
}
