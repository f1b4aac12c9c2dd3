import { Batcher } from './batcher.js';
import { readOrFailAlone } from './fail-alone.js';
import { groupBy } from './group-by.js';

/** Turns a read of many keys into a read of one, which shares a round trip with all who ask at the same time. */
export function batchedLookup<Value>(
  find: (distinctKeys: string[]) => Promise<Map<string, Value>>,
): (key: string) => Promise<Value | undefined> {
  const batcher = new Batcher<string, Value | undefined>({
    batchWeight: 1000,
    backlogWeight: 50_000,
    patienceMs: 5000,
    run(jobs) {
      const jobsByKey = groupBy(jobs, ({ input }) => input);
      const answer = async (keys: string[]): Promise<void> => {
        const found = await find(keys);
        for (const key of keys) for (const job of jobsByKey.get(key) ?? []) job.resolve(found.get(key));
      };
      return readOrFailAlone([...jobsByKey.keys()], String, answer, (key, error) => {
        for (const job of jobsByKey.get(key) ?? []) job.reject(error);
      });
    },
  });
  return (key) => batcher.submit(key);
}
