import { mkdtempSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { watchFolder } from './janitor.js';

export interface TemporaryFolder {
  path: string;
  remove(): Promise<void>;
}

/** The folder goes when this process ends, at the latest. */
export function createTemporaryFolder(purpose: string): TemporaryFolder {
  const path = mkdtempSync(join(tmpdir(), `onrush-${purpose}-`));
  const unwatch = watchFolder(path);
  return {
    path,
    async remove() {
      await rm(path, { recursive: true, force: true, maxRetries: 5 });
      unwatch();
    },
  };
}
