import type { Refusal } from '../../protocol/problems.js';
import type { Line } from '../../toolkit/turns.js';
import type { Side } from './side.js';

/** One request, from its arrival to its answer, with the memory that it is charged for. */
export class Visit {
  #bytes = 0;
  #goOn: ((refusal?: Refusal) => void) | undefined;

  constructor(
    /** The unanswered requests of its connection. */
    readonly visits: Set<Visit>,
    readonly side: Side,
    readonly line: Line,
    goOn: (refusal?: Refusal) => void,
  ) {
    this.#goOn = goOn;
    visits.add(this);
  }

  get isWaiting(): boolean {
    return this.#goOn !== undefined;
  }

  /** Gives false, and takes nothing, if its route has had its share. */
  take(bytes: number): boolean {
    if (!this.visits.has(this) || !this.side.memory.hasRoomFor(this.line)) return false;
    this.side.memory.take(this.line, bytes);
    this.#bytes += bytes;
    return true;
  }

  /** Only the first call counts, and none after the end. */
  readonly start = (refusal?: Refusal): void => {
    const goOn = this.#goOn;
    this.#goOn = undefined;
    goOn?.(refusal);
  };

  end(): void {
    this.#goOn = undefined;
    if (this.visits.delete(this)) this.side.memory.giveBack(this.line, this.#bytes);
  }
}
