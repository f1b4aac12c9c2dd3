import { join } from 'node:path';
import { startMariadb, startMysql } from '../support/servers/mysql.js';
import { startPostgres } from '../support/servers/postgres.js';
import { mountSmallDisk } from '../support/servers/small-disk.js';

/** MySQL itself is among the newest servers, and in no package of Debian's stable release. */
export const products = {
  postgres: { debianPackages: ['postgresql'], start: startPostgres },
  mariadb: { debianPackages: ['mariadb-server'], start: startMariadb },
  mysql: { debianPackages: [], start: startMysql },
} as const;

export type Product = keyof typeof products;

/** PostgreSQL with its tables on one small disk, and its log on another. They take 192 MB of memory at most. */
export async function startOnSmallDisks() {
  const disks = { data: await mountSmallDisk(160), wal: await mountSmallDisk(32) };
  const server = await startPostgres({
    initdb: [`--waldir=${join(disks.wal.path, 'wal')}`, '--wal-segsize=1'],
    dataFolder: join(disks.data.path, 'data'),
    // A log that reuses its old files would need no room for a long time.
    settings: { wal_recycle: 'off', min_wal_size: '2MB', max_wal_size: '16MB' },
  });
  return {
    ...server,
    disks,
    async stop(): Promise<void> {
      for (const part of [server, disks.data, disks.wal]) await part.stop();
    },
  };
}
