import type { Socket } from 'node:net';

/** A slow link takes a long answer within this time. */
const graceMs = 2000;

/** Bounds the answers that peers have not taken. To make room, it drops those who have left theirs the longest. */
export class UnreadAnswers {
  /** Oldest first. Most have long been taken, which is found out only when room is short. */
  readonly #bySocket = new Map<Socket, { bytes: number; sinceMs: number }>();
  #bytes = 0;

  constructor(readonly mostBytes: number) {}

  /** For an answer that could be refused. It drops only those who have had their grace. */
  hasRoom(): boolean {
    return this.#makeRoom(this.mostBytes, performance.now() - graceMs);
  }

  /** Call it before each long write. */
  note(socket: Socket, bytes: number): void {
    this.#makeRoom(2 * this.mostBytes, Number.POSITIVE_INFINITY);
    if (socket.writableLength === 0) this.forget(socket);
    const unread = this.#bySocket.get(socket) ?? { bytes: 0, sinceMs: performance.now() };
    this.#bySocket.set(socket, unread);
    unread.bytes += bytes;
    this.#bytes += bytes;
  }

  forget(socket: Socket): void {
    this.#bytes -= this.#bySocket.get(socket)?.bytes ?? 0;
    this.#bySocket.delete(socket);
  }

  /** It tries to free a quarter, so that it runs seldom. */
  #makeRoom(mostBytes: number, unreadBeforeMs: number): boolean {
    if (this.#bytes < mostBytes) return true;
    for (const socket of this.#bySocket.keys()) if (socket.writableLength === 0) this.forget(socket);
    for (const [socket, { sinceMs }] of this.#bySocket) {
      if (this.#bytes <= mostBytes * 0.75 || sinceMs >= unreadBeforeMs) break;
      this.forget(socket);
      socket.destroy();
    }
    return this.#bytes < mostBytes;
  }
}
