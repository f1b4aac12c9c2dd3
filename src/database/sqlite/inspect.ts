import { existsSync, readFileSync, statSync } from 'node:fs';
import type { Connections } from '../connections.js';
import type { Inspection } from '../inspection.js';
import { selectText } from '../table.js';

/** Tells a machine from its clone, and is the same in all of a machine's containers. Only Linux has it. */
const bootIdPath = '/proc/sys/kernel/random/boot_id';

/** A file is known by its inode, as processes may reach it by different paths. */
export async function inspectSqlite(database: Connections): Promise<Inspection> {
  const [path] = await database.query(
    'snapshot',
    selectText("SELECT file FROM pragma_database_list WHERE name = 'main'"),
  );
  const { dev, ino } = statSync(path as string, { bigint: true });
  return { place: [existsSync(bootIdPath) && readFileSync(bootIdPath, 'utf8'), dev, ino].join(' ') };
}
