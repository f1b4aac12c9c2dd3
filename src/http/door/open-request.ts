import type { Refusal } from '../../protocol/problems.js';
import type { Line } from '../../toolkit/turns.js';
import type { Side } from './side.js';

/** What JSON takes once it is parsed and acted on, for each of its bytes. */
const jsonGrowth = 16;

/** One request, from its arrival to its answer, with the memory that it is charged for. */
export class OpenRequest {
  jsonBytes = 0;
  #bytes = 0;
  #goOn: ((refusal?: Refusal) => void) | undefined;

  constructor(
    /** The unanswered requests of its connection. */
    readonly openRequests: Set<OpenRequest>,
    readonly side: Side,
    readonly line: Line,
    goOn: (refusal?: Refusal) => void,
  ) {
    this.#goOn = goOn;
    openRequests.add(this);
  }

  get isWaiting(): boolean {
    return this.#goOn !== undefined;
  }

  /** Gives false, and takes nothing, if its route has had its share. */
  take(bytes: number): boolean {
    const { memory } = this.side;
    if (!this.openRequests.has(this) || !memory.hasRoomFor(this.line)) return false;
    // However large, it must leave room for the other routes.
    const taken = Math.min(bytes, Math.floor(memory.free / 2));
    memory.take(this.line, taken);
    this.#bytes += taken;
    return true;
  }

  /** The same, for a body that is about to be parsed. */
  takeJson(bytes: number): boolean {
    this.jsonBytes = bytes;
    return this.take(bytes * jsonGrowth);
  }

  /** Only the first call counts, and none after the end. */
  readonly start = (refusal?: Refusal): void => {
    const goOn = this.#goOn;
    this.#goOn = undefined;
    goOn?.(refusal);
  };

  end(): void {
    this.#goOn = undefined;
    if (this.openRequests.delete(this)) this.side.memory.giveBack(this.line, this.#bytes);
  }
}
