import type { Logger } from 'pino';
import type { Database } from '../../database/database.js';
import type { OnProgress } from '../../database/migrations/migration.js';
import type { DatabaseAddress } from '../../database/open-database.js';
import { Nodes } from '../../nodes/nodes.js';
import { connect } from './connect.js';

const repeatStatusMs = 2000;

/** Brings an older format up to date, once no process serves it. Sales stand still meanwhile, hence the warnings. */
export async function connectAndUpgrade(address: DatabaseAddress, logger: Logger): Promise<Database> {
  let latest: { status: string; percent?: number } | undefined;
  const show = () => latest && logger.warn({ percent: latest.percent }, latest.status);
  const onProgress: OnProgress = (status, percent) => {
    const isNew = status !== latest?.status;
    latest = { status, percent };
    if (isNew) show();
  };

  async function isServed(database: Database): Promise<boolean> {
    const processes = await new Nodes(database).describeLive();
    if (processes) onProgress(`Waiting to upgrade the database. Stop the older version's processes: ${processes}`);
    return processes !== '';
  }

  const timer = setInterval(show, repeatStatusMs);
  return connect(address, { readOnly: false, upgrade: { isServed, onProgress } }).finally(() => clearInterval(timer));
}
