import type { Database } from '../database/database.js';
import { selectClock } from '../database/dialect.js';
import { currentFormat } from '../database/migrate.js';
import { statement } from '../database/statement.js';
import { defineTable, select, selectNumber, typed } from '../database/table.js';
import type { NodeView } from '../protocol/nodes.js';
import { toTimestamp } from '../protocol/time.js';

export type Identity = Pick<NodeView, 'id' | 'role' | 'version' | 'address' | 'pid' | 'startedAt'>;

/** A process of format 1 does not name its format. */
type Report = Identity & Pick<NodeView, 'dependencies'> & { format?: number };

const table = defineTable('onrush_nodes', {
  seenAt: 'integer',
  report: typed<Report>('json'),
});

export const heartbeatMs = 2000;

const liveForMs = 3 * heartbeatMs;

/** A process that died stays in the list for this long, so that somebody can notice. */
const listedForMs = 600_000;

/** A process of format 1 does not notice an upgrade, and goes on reporting that all is well. */
const shutOut = { name: 'database', ok: false, fault: 'The database has been upgraded. Stop this older process.' };

/** The register of the processes that share the database. */
export class Nodes {
  constructor(readonly database: Database) {}

  async beat(identity: Identity, dependencies: NodeView['dependencies']): Promise<void> {
    const report = JSON.stringify({ ...identity, dependencies, format: currentFormat });
    const { clock, skipExisting } = this.database.dialect;
    const columns = `${table.name} (id, seen_at, report)`;
    await this.database.write('write', ({ commit }) =>
      commit([
        statement(`INSERT INTO ${columns} SELECT ?, 0, '' ${skipExisting('id')}`, identity.id),
        statement(`UPDATE ${table.name} SET seen_at = ${clock}, report = ? WHERE id = ?`, report, identity.id),
      ]),
    );
  }

  async leave(id: string): Promise<void> {
    await this.database.query('write', statement(`DELETE FROM ${table.name} WHERE id = ?`, id));
  }

  async forgetDead(): Promise<void> {
    const before = this.database.now() - listedForMs;
    await this.database.query('write', statement(`DELETE FROM ${table.name} WHERE seen_at < ?`, before));
  }

  /** Oldest first. */
  async list(): Promise<NodeView[]> {
    const [rows, [now = 0], [storedFormat]] = await this.database.read([
      select(table, 'ORDER BY id'),
      selectClock(this.database.dialect),
      selectNumber('SELECT max(version) FROM onrush_migrations'),
    ]);
    return rows.map(({ seenAt, report: { format = 1, dependencies, ...identity } }) => ({
      ...identity,
      dependencies: format === storedFormat ? dependencies : [shutOut],
      seenAt: toTimestamp(seenAt),
      live: now - seenAt < liveForMs,
    }));
  }

  /** For a message. It is empty if there are none. */
  async describeLive(): Promise<string> {
    const live = (await this.list()).filter((node) => node.live);
    return live.map(({ address, pid }) => `${address} (pid ${pid})`).join(', ');
  }
}
