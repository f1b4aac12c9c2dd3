import { DatabaseError } from '../database/database-error.js';
import { Overloaded } from './batcher.js';
import { DependencyDown } from './dependency.js';
import { groupBy } from './group-by.js';

/** Keeps each group whole while there are several, as a fault is often a whole group's. Order holds within a group. */
export function halves<Item>(items: Item[], groupOf: (item: Item) => string): [Item[], Item[]] {
  const groups = [...groupBy(items, groupOf).values()];
  const parts = groups.length > 1 ? groups : items.map((item) => [item]);
  const middle = parts.length >> 1;
  return [parts.slice(0, middle).flat(), parts.slice(middle).flat()];
}

const strikesAll = (error: unknown): boolean =>
  error instanceof DatabaseError || error instanceof DependencyDown || error instanceof Overloaded;

/** Reads for many at once. If what was read cannot be used, it halves them until the one at fault fails alone. */
export async function readOrFailAlone<Item>(
  items: Item[],
  groupOf: (item: Item) => string,
  read: (items: Item[]) => Promise<void>,
  fail: (item: Item, error: unknown) => void,
): Promise<void> {
  try {
    await read(items);
  } catch (error) {
    if (items.length === 1 || strikesAll(error)) for (const item of items) fail(item, error);
    else for (const half of halves(items, groupOf)) await readOrFailAlone(half, groupOf, read, fail);
  }
}
