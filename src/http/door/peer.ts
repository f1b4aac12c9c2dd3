import type { Socket } from 'node:net';
import type { OpenRequest } from './open-request.js';
import type { Side } from './side.js';

/** Longer than the `Retry-After` of a refusal. */
const silentMs = 2000;

/** The other end of one HTTP connection. */
export class Peer {
  /** Its requests that have no answer yet. */
  readonly openRequests = new Set<OpenRequest>();
  /** How many of its requests are behind an answer that has not gone. */
  ahead = 0;
  /** Set while all that it has sent is being refused. */
  isTurnedAway = false;
  #side: Side;
  #pauses = 0;

  constructor(
    readonly socket: Socket,
    side: Side,
  ) {
    this.#side = side;
    // Node resumes a socket for reasons of its own.
    socket.on('resume', () => this.#pauses > 0 && socket.pause());
  }

  /** That of its last request. */
  get side(): Side {
    return this.#side;
  }

  set side(side: Side) {
    if (side === this.#side) return;
    this.#side.requestsAhead -= this.ahead;
    this.#side.unread.forget(this.socket);
    side.requestsAhead += this.ahead;
    this.#side = side;
  }

  countAhead(change: number): void {
    this.ahead += change;
    this.#side.requestsAhead += change;
  }

  /** What it sends waits in the kernel, until each `pause` has had its `resume`. */
  pause(): void {
    if (this.#pauses++ === 0) this.socket.pause();
  }

  resume(): void {
    if (--this.#pauses === 0) this.socket.resume();
  }

  /** One that has flooded is not kept while it has nothing to say, as there may be any number of them. */
  closeIfSilent(): void {
    const { socket } = this;
    const { bytesRead } = socket;
    const isSilent = (): boolean =>
      socket.bytesRead === bytesRead && this.#pauses + this.ahead + this.openRequests.size === 0;
    const close = (): unknown => isSilent() && socket.destroySoon();
    // It may have been paused until just now, so it gets two more turns in which to be read.
    setTimeout(() => isSilent() && setImmediate(() => isSilent() && setImmediate(close)), silentMs).unref();
  }

  release(): void {
    this.countAhead(-this.ahead);
    this.#side.unread.forget(this.socket);
    for (const openRequest of this.openRequests) openRequest.end();
  }
}
