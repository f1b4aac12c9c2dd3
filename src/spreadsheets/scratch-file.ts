import { randomUUID } from 'node:crypto';
import { readSync } from 'node:fs';
import { type FileHandle, open, unlink } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** The file loses its name at once, so not even a crash leaves a list of buyers behind. */
export async function withScratchFile<Result>(work: (file: FileHandle) => Promise<Result>): Promise<Result> {
  const path = join(tmpdir(), `onrush-${randomUUID()}`);
  const file = await open(path, 'wx+', 0o600);
  try {
    await unlink(path);
    return await work(file);
  } finally {
    await file.close();
  }
}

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
