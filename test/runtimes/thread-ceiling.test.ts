import { expect, test } from 'vitest';
import { runToSuccess } from '../support/servers/child-process.js';
import { runtimePath } from '../support/servers/runtimes.js';

const hoard = 'const kept = []; while (kept.length < 2e6) kept.push({ place: kept.length });';

const script = `
  import { getHeapStatistics } from 'node:v8';
  import { Worker } from 'node:worker_threads';
  import { tuneV8 } from '${new URL('../../dist/app/start/tune-v8.js', import.meta.url)}';

  const before = getHeapStatistics().heap_size_limit;
  tuneV8();
  const resourceLimits = { maxYoungGenerationSizeMb: 4, maxOldGenerationSizeMb: 16 };
  new Worker('${hoard}', { eval: true, resourceLimits }).on('error', ({ code }) => {
    console.log(code, getHeapStatistics().heap_size_limit === before);
  });
`;

test("a thread keeps its own ceiling on memory when the process is given a heap's size, and so does the process", async () => {
  const flags = ['--max-old-space-size=1000', '--input-type=module', '--eval', script];
  expect((await runToSuccess(runtimePath(), flags)).output).toBe('ERR_WORKER_OUT_OF_MEMORY true\n');
});
