/**
 * Shares the thread among lines of waiting work, and keeps each turn of the event loop short.
 *
 * A round trip to the database takes a turn, however long that is. If a turn served all who had asked, a crowd would
 * make each one last for seconds. So a turn starts only so much, in equal parts from the lines that have anything, and
 * at least one from each. A process with time to spare makes many turns, and nobody waits.
 */
export class Line {
  readonly waiting: (() => void)[] = [];

  constructor(
    /** To a hurry. */
    readonly yields = true,
    /** What one start costs the thread, where a claim's is 1. */
    public weight = 1,
  ) {}

  /** For work whose cost shows afterwards. Heavy work counts at once, and is forgotten slowly. */
  noteWeight(weight: number): void {
    this.weight = Math.max(weight, this.weight + (weight - this.weight) / 16);
  }
}

/** About 15 ms of work. Less would make batches smaller, and cost claims. */
const weightPerTurn = 256;

/** A hurry that has lasted this long is not heeded for as long again. */
const longestHurryMs = 250;

export class Turns {
  readonly #active = new Set<Line>();
  #isScheduled = false;
  #hurries = false;
  #hurrySinceMs: number | undefined;

  /** `start` must not throw. It is called at once if nothing else has been asked for in this turn. */
  wait(line: Line, start: () => void): void {
    if (this.#isScheduled) this.waitForNext(line, start);
    else {
      this.#schedule();
      start();
    }
  }

  /** The same, but never at once. */
  waitForNext(line: Line, start: () => void): void {
    if (line.waiting.push(start) === 1) this.#active.add(line);
    this.#schedule();
  }

  /** For work that only moves a step in each turn. This turn then serves only the lines that never yield. */
  hurry(): void {
    this.#hurries = true;
    this.#schedule();
  }

  #schedule(): void {
    if (!this.#isScheduled) setImmediate(this.#serve);
    this.#isScheduled = true;
  }

  #isHurried(): boolean {
    if (!this.#hurries) {
      this.#hurrySinceMs = undefined;
      return false;
    }
    this.#hurrySinceMs ??= performance.now();
    return (performance.now() - this.#hurrySinceMs) % (2 * longestHurryMs) < longestHurryMs;
  }

  readonly #serve = (): void => {
    const isHurried = this.#isHurried();
    const part = weightPerTurn / this.#active.size;
    const due: (() => void)[][] = [];
    for (const line of this.#active) {
      if (isHurried && line.yields) continue;
      due.push(line.waiting.splice(0, Math.max(1, part / line.weight)));
      if (line.waiting.length === 0) this.#active.delete(line);
    }
    this.#hurries = this.#isScheduled = false;
    if (this.#active.size > 0) this.#schedule();
    for (const starts of due) for (const start of starts) start();
  };
}
