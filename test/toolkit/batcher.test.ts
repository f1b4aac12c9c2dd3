import { setImmediate as nextTurn } from 'node:timers/promises';
import fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import { Batcher, Overloaded } from '../../src/toolkit/batcher.js';

afterEach(() => vi.useRealTimers());

/** A batcher that answers each job with its input, and notes its batches. */
function echoing(options = {}) {
  const batches = [];
  const batcher = new Batcher({
    batchWeight: 10,
    backlogWeight: 100,
    patienceMs: 60_000,
    ...options,
    async run(jobs) {
      batches.push(jobs.map(({ input }) => input));
      await options.run?.(jobs);
      for (const job of jobs) job.resolve(job.input);
    },
  });
  return { batcher, batches };
}

/** As `echoing`, with a first batch that stays in flight until `release` is called. */
async function stalled(options = {}) {
  let release = () => {};
  const released = new Promise((resolve) => {
    release = resolve;
  });
  const { batcher, batches } = echoing({ ...options, run: () => released });
  void batcher.submit('first');
  await nextTurn();
  return { batcher, batches, release };
}

const names = (prefix, count) => Array.from({ length: count }, (_, place) => `${prefix}${place}`);

const submitAll = (batcher, inputs, urgent = false) =>
  Promise.all(inputs.map((input) => batcher.submit(input, 1, urgent)));

test('jobs of one turn share a batch, and each gets its own answer', async () => {
  const { batcher, batches } = echoing();
  expect(await submitAll(batcher, ['a', 'b', 'c'])).toEqual(['a', 'b', 'c']);
  expect(batches).toEqual([['a', 'b', 'c']]);
});

test('a lone job runs at the end of the turn, with no timer', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'setInterval'] });
  const { batcher, batches } = echoing();
  void batcher.submit('a');
  await nextTurn();
  expect(batches).toEqual([['a']]);
});

test('jobs that come while a batch is in flight wait for it, and then go together', async () => {
  const { batcher, batches, release } = await stalled();
  const early = batcher.submit('a');
  await nextTurn();
  const late = batcher.submit('b');
  await nextTurn();
  expect(batches).toEqual([['first']]);
  release();
  await Promise.all([early, late]);
  expect(batches).toEqual([['first'], ['a', 'b']]);
});

test.each([
  { evenOut: false, sizes: [200, 56, 200, 56, 200] },
  { evenOut: true, sizes: [100, 128, 128, 128, 128] },
])('with evenOut $evenOut, 256 callers who come back go in batches of $sizes', async ({ evenOut, sizes }) => {
  let absent = 56;
  const { batcher, batches } = echoing({
    batchWeight: 1000,
    backlogWeight: 1000,
    evenOut,
    // Those of the last batch come back while this one is in flight.
    run(jobs) {
      if (batches.length < sizes.length) void submitAll(batcher, names('back', absent));
      absent = jobs.length;
    },
  });
  await submitAll(batcher, names('first', 200));
  await nextTurn();
  expect(batches.slice(0, sizes.length).map(({ length }) => length)).toEqual(sizes);
});

test('a job that is heavier than a batch runs by itself', async () => {
  const { batcher, batches } = echoing();
  await Promise.all([batcher.submit('a'), batcher.submit('heavy', 50), batcher.submit('b')]);
  expect(batches).toEqual([['a'], ['heavy'], ['b']]);
});

test.each([
  { urgent: 20, ordinary: 20, taken: [5, 5] },
  { urgent: 20, ordinary: 2, taken: [8, 2] },
  { urgent: 2, ordinary: 20, taken: [2, 8] },
  { urgent: 20, ordinary: 0, taken: [10, 0] },
])('$urgent urgent and $ordinary ordinary jobs share a batch of ten as $taken', async ({ urgent, ordinary, taken }) => {
  const { batcher, batches } = echoing();
  await Promise.all([submitAll(batcher, names('o', ordinary)), submitAll(batcher, names('u', urgent), true)]);
  expect(batches[0]).toEqual([...names('u', taken[0]), ...names('o', taken[1])]);
});

/** Checks `judge` on the batches that any mix of jobs ends up in. */
const forAnyJobs = (judge) =>
  fc.assert(
    fc.asyncProperty(
      fc.array(fc.record({ weight: fc.integer({ min: 1, max: 12 }), urgent: fc.boolean() }), { maxLength: 30 }),
      async (drawn) => {
        const jobs = drawn.map((job, place) => ({ ...job, place }));
        const { batcher, batches } = echoing({ backlogWeight: 1000 });
        await Promise.all(jobs.map((job) => batcher.submit(job, job.weight, job.urgent)));
        judge(batches, jobs);
      },
    ),
  );

test('every job runs once, in the order of its line', () =>
  forAnyJobs((batches, jobs) => {
    for (const line of [true, false]) {
      const inLine = ({ urgent }) => urgent === line;
      expect(batches.flat().filter(inLine)).toEqual(jobs.filter(inLine));
    }
  }));

test('a batch is within its weight, but for a last job that is the first of its line', () =>
  forAnyJobs((batches) => {
    const bounded = batches.map((jobs) => (jobs.at(-2)?.urgent === jobs.at(-1).urgent ? jobs : jobs.slice(0, -1)));
    for (const batch of bounded.filter((jobs) => jobs.length > 1)) {
      expect(batch.reduce((sum, { weight }) => sum + weight, 0)).toBeLessThanOrEqual(10);
    }
  }));

test.each([
  { evenOut: true, weight: 40 },
  { evenOut: true, weight: 1000 },
  { evenOut: false, weight: 2000 },
])('an urgent job does not hold up one of weight $weight, with evenOut $evenOut', async ({ evenOut, weight }) => {
  const { batcher, batches } = echoing({ batchWeight: 2000, backlogWeight: 2000, evenOut });
  await Promise.all([batcher.submit('payment', 2, true), batcher.submit('bulk', weight)]);
  expect(batches[0]).toEqual(['payment', 'bulk']);
});

test.each([
  { full: 'ordinary', urgent: false },
  { full: 'urgent', urgent: true },
])('a full $full line turns its jobs away unrun, and leaves the other line its room', async ({ urgent }) => {
  const { batcher, batches, release } = await stalled({ backlogWeight: 3 });
  const waiting = submitAll(batcher, ['a', 'b', 'c'], urgent);
  await expect(batcher.submit('excess', 1, urgent)).rejects.toBeInstanceOf(Overloaded);
  const other = submitAll(batcher, ['x', 'y', 'z'], !urgent);
  release();
  await Promise.all([waiting, other]);
  await batcher.submit('later', 3, urgent);
  expect(batches.flat().sort()).toEqual(['a', 'b', 'c', 'first', 'later', 'x', 'y', 'z']);
});

test('the batcher is shedding from a refusal until half of the line has gone', async () => {
  const shedding = [];
  const { batcher } = echoing({ backlogWeight: 40, run: () => shedding.push(batcher.shedding) });
  const waiting = submitAll(batcher, names('early', 40));
  expect(batcher.shedding).toBe(false);
  await expect(batcher.submit('late')).rejects.toThrow(Overloaded);
  await waiting;
  await submitAll(batcher, names('later', 40));
  expect(shedding).toEqual([true, ...Array(7).fill(false)]);
});

test('a job that has waited too long fails unrun, and a younger one goes on', async () => {
  vi.useFakeTimers({ toFake: ['performance'] });
  const { batcher, batches, release } = await stalled({ patienceMs: 1000 });
  const old = batcher.submit('old');
  vi.advanceTimersByTime(600);
  const young = batcher.submit('young');
  vi.advanceTimersByTime(600);
  release();
  await expect(old).rejects.toBeInstanceOf(Overloaded);
  await young;
  expect(batches).toEqual([['first'], ['young']]);
});

test('a run that throws fails only the jobs that it left unsettled, and the batcher goes on', async () => {
  const failure = new Error('broken');
  const run = vi.fn().mockImplementationOnce(([job]) => {
    job.resolve('settled');
    throw failure;
  });
  const { batcher } = echoing({ run });
  expect(await Promise.allSettled([batcher.submit('a'), batcher.submit('b')])).toEqual([
    { status: 'fulfilled', value: 'settled' },
    { status: 'rejected', reason: failure },
  ]);
  expect(await batcher.submit('c')).toBe('c');
});

test('a job that is handed on is answered by the batcher that took it over', async () => {
  const { batcher: second, batches } = echoing();
  const run = async ([job]) => second.add(job);
  const first = new Batcher({ batchWeight: 1, backlogWeight: 10, patienceMs: 60_000, run });
  expect(await submitAll(first, ['a', 'b'])).toEqual(['a', 'b']);
  expect(batches.flat()).toEqual(['a', 'b']);
});

test('a batch that is taken again has those who came meanwhile, in order and within its weight', async () => {
  const batches = [];
  const batcher = new Batcher({
    batchWeight: 4,
    backlogWeight: 100,
    patienceMs: 60_000,
    async run(_, takeAgain) {
      await nextTurn();
      const jobs = takeAgain();
      batches.push(jobs.map(({ input }) => input).join(''));
      if (batches.length === 1) throw new Error('The first batch fails');
      for (const job of jobs) job.resolve(job.input);
    },
  });
  const submit = (input) => batcher.submit(input, 1, input === 'U').catch(() => 'failed');
  const early = [...'abcd'].map(submit);
  await nextTurn();
  const answers = await Promise.all([...early, ...[...'eU'].map(submit)]);
  expect(batches).toEqual(['Uabc', 'de']);
  expect(answers).toEqual(['failed', 'failed', 'failed', 'd', 'e', 'failed']);
  expect(batcher.backlog).toBe(0);
});

test('the batcher says that it is idle only once nothing waits', async () => {
  const batchesWhenIdle = [];
  const { batcher, batches } = echoing({ onIdle: () => batchesWhenIdle.push(batches.length) });
  await submitAll(batcher, names('a', 25));
  await nextTurn();
  expect(batchesWhenIdle).toEqual([3]);
});

test('a load that jobs share takes no room in the backlog, and is weighed once in a batch', async () => {
  const { batcher, batches, release } = await stalled();
  const submit = (key) => batcher.submit(key, 1, false, { key, weight: 6 });
  const jobs = [...Array(25).fill('a'), 'b', 'b'].map(submit);
  release();
  await Promise.all(jobs);
  expect(batches.slice(1).map((batch) => batch.join(''))).toEqual(['aaaaaaaaaa', 'aaaaaaaaaa', 'aaaaa', 'bb']);
});
