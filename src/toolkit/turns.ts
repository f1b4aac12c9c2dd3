/**
 * Shares the thread among lines of waiting work, and keeps each turn of the event loop short.
 *
 * A round trip to the database takes a turn, however long that is. If a turn served all who had asked, a crowd would
 * make each one last for seconds. So a turn starts only so much, in equal parts from the lines that have anything, and
 * at least one from each. A process with time to spare makes many turns, and nobody waits.
 */
export class Line {
  readonly waiting: (() => void)[] = [];

  /** `weight` is what one start costs the thread, where a claim's is 1. */
  constructor(public weight = 1) {}

  /** For work whose cost shows afterwards. Heavy work counts at once, and is forgotten slowly. */
  noteWeight(weight: number): void {
    this.weight = Math.max(weight, this.weight + (weight - this.weight) / 16);
  }
}

/** About 8 ms of work. */
const weightPerTurn = 128;

export class Turns {
  readonly #active = new Set<Line>();
  #weight = weightPerTurn;

  /** `start` must not throw. */
  wait(line: Line, start: () => void): void {
    if (line.waiting.push(start) > 1) return;
    if (this.#active.size === 0) setImmediate(this.#serve);
    this.#active.add(line);
  }

  /** Makes the next turn as short as can be. */
  hurry(): void {
    this.#weight = 0;
  }

  readonly #serve = (): void => {
    const part = this.#weight / this.#active.size;
    this.#weight = weightPerTurn;
    const due: (() => void)[][] = [];
    for (const line of this.#active) {
      due.push(line.waiting.splice(0, Math.max(1, part / line.weight)));
      if (line.waiting.length === 0) this.#active.delete(line);
    }
    if (this.#active.size > 0) setImmediate(this.#serve);
    for (const starts of due) for (const start of starts) start();
  };
}
