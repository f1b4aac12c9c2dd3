import { randomUUID } from 'node:crypto';
import { type FileHandle, open, unlink } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DependencyDown } from '../toolkit/dependency.js';

/** The file loses its name at once, so not even a crash leaves a list of buyers behind. */
export async function withScratchFile<Result>(work: (file: FileHandle) => Promise<Result>): Promise<Result> {
  const path = join(tmpdir(), `onrush-${randomUUID()}`);
  let file: FileHandle | undefined;
  try {
    file = await open(path, 'wx+', 0o600);
    await unlink(path);
    return await work(file);
  } catch (error) {
    const { syscall, code } = error as NodeJS.ErrnoException;
    if (file && syscall !== 'write') throw error;
    throw new DependencyDown(`The temporary folder (TMPDIR) cannot be written to: ${code}.`);
  } finally {
    await file?.close();
  }
}
