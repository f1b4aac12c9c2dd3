/**
 * Each parser that Onrush has written itself gets valid input, that input with small changes, and noise. It must give the
 * right value or a clear refusal, with work that grows no faster than the input.
 *
 * `FUZZ_TIMES=100 npm run test:all -- test/fuzz` tries a hundred times as many inputs.
 * `FUZZ_SEED=7` tries others.
 */
import fc, { type Arbitrary } from 'fast-check';
import { expect, test } from 'vitest';

function setting(name: string): number {
  const text = process.env[name] ?? '1';
  if (!/^[1-9]\d{0,8}$/.test(text)) throw new Error(`${name} must be a whole number from 1 to 999999999.`);
  return Number(text);
}

const [times, seed] = [setting('FUZZ_TIMES'), setting('FUZZ_SEED')];

export function fuzz<Input>(
  name: string,
  runs: number,
  inputs: Arbitrary<Input>,
  check: (input: Input) => unknown,
): void {
  const property = fc.asyncProperty(inputs, async (input) => void (await check(input)));
  test(name, { timeout: 60_000 * times }, () => fc.assert(property, { seed, numRuns: runs * times }));
}

/** What parsers trip over: separators, marks, spaces that do not show, and half a character. */
const usualPieces = [...` \t\r\n\0"'\\,.;:=+-_/?#@%&()[]{}<>019aeEZ元，\u00a0\u200b\ufeff\ufffd𠮷`, '\ud83d'];

const pieceOf = (pieces: string[]): Arbitrary<string> => fc.constantFrom(...usualPieces, ...pieces, ...pieces);

export const noise = (pieces: string[] = []): Arbitrary<string> => fc.string({ unit: pieceOf(pieces), maxLength: 12 });

/** Of all places alike. By itself fast-check would favour the ends. */
export const anyPlace = fc.noBias(fc.nat(2 ** 20));

/** Up to three times, cuts something out, puts a piece in its place, or repeats it. */
export function mutated(valid: Arbitrary<string>, pieces: string[] = []): Arbitrary<string> {
  const change = fc.tuple(
    anyPlace,
    fc.constantFrom(0, 0, 1, 1, 2, 5),
    fc.oneof(pieceOf(pieces), fc.constantFrom(0, 2, 70)),
  );
  return fc.tuple(valid, fc.array(change, { minLength: 1, maxLength: 3 })).map(([text, changes]) =>
    changes.reduce((before, [place, length, put]) => {
      const at = place % (before.length + 1);
      const middle = typeof put === 'string' ? put : before.slice(at, at + length).repeat(put);
      return before.slice(0, at) + middle + before.slice(at + length);
    }, text),
  );
}

export const near = (valid: Arbitrary<string>, pieces: string[] = []): Arbitrary<string> =>
  fc.oneof(valid, { arbitrary: mutated(valid, pieces), weight: 5 }, noise(pieces));

const pathsIn = (value: unknown): string[][] => [
  [],
  ...Object.entries(value instanceof Object ? value : {}).flatMap(([name, part]) =>
    pathsIn(part).map((path) => [name, ...path]),
  ),
];

/** One part of the value, or all of it, is missing or something else. */
export function damagedJson(valid: unknown): Arbitrary<unknown> {
  const others = fc.oneof(fc.constantFrom(undefined, null, true, 0, 1, 2, -1, 1.5, '', '1', [], [null], {}), noise());
  return fc.tuple(fc.noBias(fc.constantFrom(...pathsIn({ valid }).slice(1))), others).map(([path, other]) => {
    const whole = structuredClone({ valid });
    path.slice(0, -1).reduce((part, name) => part[name], whole)[path.at(-1) as string] = other;
    return whole.valid;
  });
}

/** A refusal's message is for people. These are what the runtime says when code has tripped. */
export function expectPlainWords(message: string): void {
  expect(message).not.toMatch(
    /Cannot (read|destructure|convert)|is not (a function|iterable)|call stack|out of range\. It/,
  );
}

/** Gives what `parse` gave, or else the error with which it refused. */
export function outcomeOf<Value>(parse: () => Value): Value | Error {
  try {
    return parse();
  } catch (error) {
    expectPlainWords((error as Error).message);
    return error as Error;
  }
}

const [longLength, shortRuns] = [32_000, 16];

async function workMs(parse: (text: string) => unknown, text: string, runs: number): Promise<number> {
  const before = process.cpuUsage();
  for (let run = 0; run < runs; run++) await parse(text);
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

/**
 * One long text may not take much more work than sixteen that are a sixteenth as long. Work that grows with the square
 * takes sixteen times as much. It compares the processor's time with itself, so a slow or busy machine changes nothing.
 */
export async function expectEvenGrowth(parse: (text: string) => unknown, textOf: (length: number) => string) {
  const [short, long] = [textOf(longLength / shortRuns), textOf(longLength)];
  // Compiling and collecting garbage count too, but do not come back each time.
  for (let tries = 0; tries < 3; tries++) {
    const longMs = await workMs(parse, long, 1);
    if (longMs < 40 || longMs < 5 * (await workMs(parse, short, shortRuns))) return;
  }
  expect.fail(`The work grows faster than the input, for such as ${JSON.stringify(textOf(12))}`);
}

/** Puts a long run of one or two pieces into a text, at any place, with another piece to end it. */
export function fuzzGrowth(
  name: string,
  runs: number,
  valid: Arbitrary<string>,
  pieces: string[],
  parse: (text: string) => unknown,
): void {
  const unit = fc.string({ unit: pieceOf(pieces), minLength: 1, maxLength: 2 });
  fuzz(
    `the work on ${name} grows no faster than the input`,
    runs,
    fc.noShrink(fc.tuple(valid, anyPlace, unit, pieceOf(['']))),
    ([text, place, run, end]) => {
      const at = place % (text.length + 1);
      return expectEvenGrowth(
        parse,
        (length) => text.slice(0, at) + run.repeat(Math.ceil(length / run.length)) + end + text.slice(at),
      );
    },
  );
}

/** As buyers' ids, SKUs and keys may be. */
export const opaqueIds = fc
  .oneof(noise(['NULL', 'total', '1e5', '007', '1.0', '---']), fc.string({ unit: 'grapheme', minLength: 1 }))
  .filter((id) => /^[^\p{Cc}\p{Cs}]{1,128}$/u.test(id));
