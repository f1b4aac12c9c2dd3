/**
 * A file system that a test may fill: a tmpfs of a fixed size, in a mount namespace of its own. It needs no root. It is
 * reached through the process that keeps the namespace, so it goes with that process and nothing stays mounted.
 */
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { rmSync, statfsSync } from 'node:fs';
import { join } from 'node:path';
import { launch, waitUntilReady } from './child-process.js';
import { handOverIfRoot } from './postgres.js';
import { createTemporaryFolder } from './temporary-folder.js';

const namespaces = ['--user', '--map-root-user', '--mount'];

/** Some systems allow no user namespaces. */
export const mayMountSmallDisks = () => spawnSync('unshare', [...namespaces, 'true']).status === 0;

/** It belongs to the user that PostgreSQL runs as. */
export async function mountSmallDisk(megabytes: number) {
  const folder = createTemporaryFolder('disk');
  const owner = { cwd: folder.path, ...handOverIfRoot(folder.path) };
  const mount = `mount -t tmpfs -o size=${megabytes}m small "$0" && exec sleep infinity`;
  const keeper = launch('unshare', [...namespaces, 'sh', '-c', mount, folder.path], owner);
  const path = join(`/proc/${keeper.pid}/root`, folder.path);
  await waitUntilReady(keeper, async () => {
    const { blocks, bsize } = statfsSync(path);
    assert.equal(blocks * bsize, megabytes * 2 ** 20);
  });
  const ballast = join(path, 'ballast');
  const fillUp = ['if=/dev/zero', `of=${ballast}`, 'oflag=append', 'conv=notrunc', 'bs=1M', `count=${megabytes}`];
  return {
    path,
    async fill(): Promise<void> {
      const { stderr } = await launch('dd', fillUp, { ...owner, env: { ...process.env, LC_ALL: 'C' } }).exited;
      assert.match(stderr, /No space left on device/);
    },
    makeRoom: () => rmSync(ballast),
    async stop(): Promise<void> {
      await keeper.kill();
      await folder.remove();
    },
  };
}
