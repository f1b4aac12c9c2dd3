import { hash } from 'node:crypto';
import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { mersenne } from 'pure-rand/generator/mersenne';

/** The same choices for the same seed. */
export class Random {
  readonly #generator;

  constructor(seed: number | string) {
    this.#generator = mersenne(typeof seed === 'number' ? seed : hash('sha256', seed, 'buffer').readInt32BE());
  }

  /** Both ends are included. */
  between(least: number, most: number): number {
    return uniformInt(this.#generator, least, most);
  }

  percent(chance: number): boolean {
    return this.between(0, 999) < chance * 10;
  }

  oneIn(count: number): boolean {
    return this.between(1, count) === 1;
  }

  pick<Value>(values: readonly Value[]): Value {
    return values[this.between(0, values.length - 1)] as Value;
  }

  /** Mostly one of the last few. */
  pickRecent<Value>(values: readonly Value[]): Value | undefined {
    return values.length === 0 ? undefined : this.pick(this.percent(70) ? values.slice(-4) : values);
  }

  shuffle<Value>(values: readonly Value[]): Value[] {
    const left = [...values];
    return values.flatMap(() => left.splice(this.between(0, left.length - 1), 1));
  }

  weighted<Name extends string>(weights: Record<Name, number>): Name {
    const entries = Object.entries(weights) as [Name, number][];
    let rest = this.between(
      1,
      entries.reduce((sum, [, weight]) => sum + weight, 0),
    );
    for (const [name, weight] of entries) {
      rest -= weight;
      if (rest <= 0) return name;
    }
    throw new Error('Weights must be whole numbers');
  }

  /** Keeps each field with this chance. */
  someOf<Fields extends object>(chance: number, fields: Fields): Partial<Fields> {
    return Object.fromEntries(Object.entries(fields).filter(() => this.percent(chance))) as Partial<Fields>;
  }
}
