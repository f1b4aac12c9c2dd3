import { FairShares } from '../../toolkit/fair-shares.js';
import { Line } from '../../toolkit/turns.js';
import type { Capacity } from './capacity.js';
import { UnreadAnswers } from './unread-answers.js';

/** The shop or the crowd. Each has its own lines and its own memory, so neither can take the other's. */
export class Side {
  /** The bytes of requests, by the line of their route. */
  readonly memory: FairShares<Line>;
  readonly unread: UnreadAnswers;
  requestsAhead = 0;
  readonly #lines = new Map<object, Line>();

  constructor(
    readonly isCrowd: boolean,
    capacity: Capacity,
  ) {
    this.memory = new FairShares(capacity.requestsBytes);
    this.unread = new UnreadAnswers(isCrowd ? capacity.crowdUnreadBytes : capacity.requestsBytes);
  }

  lineOf(route: object): Line {
    let line = this.#lines.get(route);
    if (!line) {
      line = new Line(this.isCrowd);
      this.#lines.set(route, line);
    }
    return line;
  }
}
