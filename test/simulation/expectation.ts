import { inspect } from 'node:util';

type Fields = Record<string, unknown>;

/** Stands where the contract allows several answers, such as for a claim that has two reasons to be refused. */
export class AnyOf<Choice = unknown> {
  constructor(readonly choices: readonly Choice[]) {}
}

/**
 * Gives the path of the first difference. A field that `expected` leaves out may be anything, and one that it sets to
 * undefined must be absent.
 */
function findDifference(actual: unknown, expected: unknown): string | undefined {
  if (typeof expected !== 'object' || expected === null) return actual === expected ? undefined : '';
  if (expected instanceof AnyOf) {
    return expected.choices.some((choice) => findDifference(actual, choice) === undefined) ? undefined : '';
  }
  if (expected instanceof RegExp) return typeof actual === 'string' && expected.test(actual) ? undefined : '';
  if (!(actual instanceof Object)) return '';
  if (Array.isArray(expected) && expected.length !== (actual as unknown[]).length) return '.length';
  for (const name in expected) {
    const path = findDifference((actual as Fields)[name], (expected as Fields)[name]);
    if (path !== undefined) return `.${name}${path}`;
  }
  return undefined;
}

const show = (value: unknown): string => inspect(value, { depth: 6, breakLength: 120 });

export function compare(what: string, actual: unknown, expected: unknown, subject?: unknown): void {
  const path = findDifference(actual, expected);
  if (path === undefined) return;
  const lines = [`The ledger and the model differ in ${what}${path && `, at ${path}`}.`];
  const steps = path.split('.').slice(1);
  const [given, wanted] = [actual, expected].map((whole) => steps.reduce((part, step) => Object(part)[step], whole));
  if (steps.length > 0) lines.push(`There the ledger has ${show(given)}, and the model ${show(wanted)}.`);
  if (subject !== undefined) lines.push(`Of: ${show(subject)}`);
  throw new Error([...lines, `Ledger: ${show(actual)}`, `Model: ${show(expected)}`].join('\n'));
}
