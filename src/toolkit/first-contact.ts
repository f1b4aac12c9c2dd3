import { setTimeout as sleep } from 'node:timers/promises';
import type { Dependency } from './dependency.js';

export interface Contact {
  /** Why the server has turned us down, if it has. */
  refusal(): string | undefined;
  /** Whether there is nothing more to wait for, once a ping has been answered. */
  isComplete?(): boolean;
}

const patienceMs = 2000;

/** Waits briefly for a server to work. It throws only if the server turns us down: absence may pass. */
export async function firstContact(dependency: Dependency, { refusal, isComplete }: Contact): Promise<void> {
  let timeIsUp = false;
  const waited = sleep(patienceMs, undefined, { ref: false }).then(() => {
    timeIsUp = true;
  });
  while (!timeIsUp) {
    await Promise.race([dependency.check(), waited]);
    const reason = refusal();
    if (reason) throw new Error(reason);
    if (!dependency.fault && (isComplete?.() ?? true)) return;
    await sleep(10);
  }
}
