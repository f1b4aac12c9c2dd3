import { executionAsyncResource } from 'node:async_hooks';
import { setFlagsFromString } from 'node:v8';

const keptAlive: object[] = [];

/** Both settings change speed alone. Call it before the engine starts. */
export function tuneV8(): void {
  // A request waits for its batch, so it often outlives a young collection. V8 concludes that requests live long, and
  // makes all later ones in the old generation, where they cost about an eighth of the claim rate to collect.
  setFlagsFromString('--no-allocation-site-pretenuring');
  // A full collection while no tick is pending, as at start-up, leaves `nextTick` slow for good, at 4% of a claim.
  // One tick object that stays alive prevents that.
  process.nextTick(() => keptAlive.push(executionAsyncResource()));
}
