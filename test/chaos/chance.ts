import { createHash } from 'node:crypto';

/** The same choices for the same seed. */
export class Chance {
  #draws = 0;

  constructor(readonly seed: string) {}

  /** A whole number, both ends included. */
  between(least: number, most: number): number {
    const drawn = createHash('sha256')
      .update(`${this.seed} ${this.#draws++}`)
      .digest()
      .readUInt32BE();
    return least + (drawn % (most - least + 1));
  }

  pick<Choice>(choices: readonly Choice[]): Choice {
    return choices[this.between(0, choices.length - 1)];
  }

  shuffle<Choice>(choices: readonly Choice[]): Choice[] {
    const left = [...choices];
    return choices.flatMap(() => left.splice(this.between(0, left.length - 1), 1));
  }
}
