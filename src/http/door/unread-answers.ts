import type { Socket } from 'node:net';

/** Bounds the answers that peers have not taken. Past the bound, it drops those who have left theirs the longest. */
export class UnreadAnswers {
  /** Oldest first. Most have long been taken, which is found out only when the sum passes the bound. */
  readonly #bytesBySocket = new Map<Socket, number>();
  #bytes = 0;

  constructor(readonly mostBytes: number) {}

  /** Call it before each long write. */
  note(socket: Socket, bytes: number): void {
    if (this.#bytes + bytes > this.mostBytes) this.#makeRoom();
    if (socket.writableLength === 0) this.forget(socket);
    this.#bytesBySocket.set(socket, (this.#bytesBySocket.get(socket) ?? 0) + bytes);
    this.#bytes += bytes;
  }

  forget(socket: Socket): void {
    this.#bytes -= this.#bytesBySocket.get(socket) ?? 0;
    this.#bytesBySocket.delete(socket);
  }

  /** It frees a quarter at least, so that it runs seldom. */
  #makeRoom(): void {
    const sockets = this.#bytesBySocket;
    for (const socket of sockets.keys()) if (socket.writableLength === 0) this.forget(socket);
    for (const socket of sockets.keys()) {
      if (this.#bytes <= this.mostBytes * 0.75) return;
      this.forget(socket);
      socket.destroy();
    }
  }
}
