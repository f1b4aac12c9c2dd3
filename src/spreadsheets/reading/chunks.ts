import { readSync } from 'node:fs';

/** From the start of the file. Unlike a stream, it never closes the descriptor, which another thread owns. */
export function* chunksOf(fd: number, chunkBytes = 65_536): Generator<Buffer, void> {
  for (let position = 0; ; ) {
    const chunk = Buffer.allocUnsafe(chunkBytes);
    const length = readSync(fd, chunk, 0, chunkBytes, position);
    if (length === 0) return;
    position += length;
    yield chunk.subarray(0, length);
  }
}
