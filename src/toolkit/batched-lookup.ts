import { Batcher } from './batcher.js';

/** Turns a read of many keys into a read of one, which shares a round trip with all who ask at the same time. */
export function batchedLookup<Value>(
  find: (distinctKeys: string[]) => Promise<Map<string, Value>>,
): (key: string, urgent?: boolean) => Promise<Value | undefined> {
  const batcher = new Batcher<string, Value | undefined>({
    batchWeight: 1000,
    backlogWeight: 50_000,
    patienceMs: 5000,
    async run(jobs) {
      const found = await find([...new Set(jobs.map(({ input }) => input))]);
      for (const job of jobs) job.resolve(found.get(job.input));
    },
  });
  return (key, urgent) => batcher.submit(key, 1, urgent);
}
