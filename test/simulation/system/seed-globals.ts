import crypto from 'node:crypto';
import { syncBuiltinESMExports } from 'node:module';
import type { Random } from '../../support/random.js';

/** Seeds the shares of red packets, and stops the stopwatch by which batchers shed jobs. Gives what undoes both. */
export function seedGlobals(random: Random): () => void {
  const { randomInt } = crypto;
  const { now } = performance;
  const stoppedAtMs = performance.now();
  const install = (drawInt: unknown, stopwatch: () => number): void => {
    Object.assign(crypto, { randomInt: drawInt });
    syncBuiltinESMExports();
    performance.now = stopwatch;
  };
  install(
    (bound: number) => random.between(0, bound - 1),
    () => stoppedAtMs,
  );
  return () => install(randomInt, now);
}
