import { setImmediate as nextTurn } from 'node:timers/promises';
import { afterEach, expect, test, vi } from 'vitest';
import { Line, Turns } from '../../src/toolkit/turns.js';

afterEach(() => vi.restoreAllMocks());

function setUp() {
  const turns = new Turns();
  const started = [];
  return {
    turns,
    started,
    add(line, name, count) {
      for (let place = 0; place < count; place++) turns.waitForNext(line, () => started.push([name, place]));
    },
    countOf: (name) => started.filter(([own]) => own === name).length,
  };
}

test('the first in a turn starts at once, and the second waits for its end', async () => {
  const { turns, started } = setUp();
  for (const name of ['first', 'second']) turns.wait(new Line(), () => started.push(name));
  expect(started).toEqual(['first']);
  await nextTurn();
  expect(started).toEqual(['first', 'second']);
});

test('a long line is served in order over many turns, and a short one does not wait for it', async () => {
  const { add, started, countOf } = setUp();
  add(new Line(), 'long', 5000);
  add(new Line(), 'short', 10);
  await nextTurn();
  expect(countOf('short')).toBe(10);
  expect(countOf('long')).toBeLessThan(500);
  while (countOf('long') < 5000) await nextTurn();
  const places = started.filter(([name]) => name === 'long').map(([, place]) => place);
  expect(places).toEqual(places.toSorted((one, other) => one - other));
});

test('a line of heavy work starts less, but at least one', async () => {
  const { add, countOf } = setUp();
  for (const weight of [1, 8, 1000]) {
    const line = new Line();
    line.noteWeight(weight);
    add(line, weight, 1000);
  }
  await nextTurn();
  expect(countOf(8)).toBe(Math.floor(countOf(1) / 8));
  expect(countOf(1000)).toBe(1);
});

test('a hurry holds back only the lines that yield, and not for ever', async () => {
  const now = vi.spyOn(performance, 'now').mockReturnValue(0);
  const { turns, add, countOf } = setUp();
  add(new Line(true), 'crowd', 1);
  add(new Line(false), 'shop', 1);
  turns.hurry();
  await nextTurn();
  expect([countOf('crowd'), countOf('shop')]).toEqual([0, 1]);
  now.mockReturnValue(300);
  turns.hurry();
  await nextTurn();
  expect(countOf('crowd')).toBe(1);
});
