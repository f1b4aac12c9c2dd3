import { executionAsyncResource } from 'node:async_hooks';
import { getHeapStatistics, setFlagsFromString } from 'node:v8';

const keptAlive: object[] = [];

const largeHeapBytes = 128 * 1024 * 1024;

/** V8 lets a heap grow to four times what is alive, which is too much under a flood. A small one need not pay for that. */
function limitHeapGrowth(): void {
  let percent: number | undefined;
  function review(): void {
    const wanted = getHeapStatistics().used_heap_size > largeHeapBytes ? 30 : 120;
    if (wanted !== percent) setFlagsFromString(`--heap-growing-percent=${wanted}`);
    percent = wanted;
  }
  review();
  setInterval(review, 100).unref();
}

/** The settings change speed and memory alone. Call it before the engine starts. */
export function tuneV8(): void {
  limitHeapGrowth();
  // This heap has its size by now. Left set, the flag would replace each later thread's own `resourceLimits`.
  setFlagsFromString('--max-old-space-size=0');
  // A request waits for its batch, so it often outlives a young collection. V8 concludes that requests live long, and
  // makes all later ones in the old generation, where they cost about an eighth of the claim rate to collect.
  setFlagsFromString('--no-allocation-site-pretenuring');
  // A full collection while no tick is pending, as at start-up, leaves `nextTick` slow for good, at 4% of a claim.
  // One tick object that stays alive prevents that.
  process.nextTick(() => keptAlive.push(executionAsyncResource()));
}
