import type { Database } from '../database/database.js';
import { selectClock } from '../database/dialect.js';
import { statement } from '../database/statement.js';
import { defineTable, select, typed } from '../database/table.js';
import type { NodeView } from '../protocol/nodes.js';

export type Identity = Pick<NodeView, 'id' | 'role' | 'version' | 'address' | 'pid' | 'startedAt'>;

const table = defineTable('onrush_nodes', {
  seenAt: 'integer',
  report: typed<Identity & Pick<NodeView, 'dependencies'>>('json'),
});

export const heartbeatMs = 2000;

const liveForMs = 3 * heartbeatMs;

/** A process that died stays in the list for this long, so that somebody can notice. */
const listedForMs = 600_000;

/** The register of the processes that share the database. */
export class Nodes {
  constructor(readonly database: Database) {}

  async beat(identity: Identity, dependencies: NodeView['dependencies']): Promise<void> {
    const report = JSON.stringify({ ...identity, dependencies });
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
    const [rows, [now = 0]] = await this.database.read([
      select(table, 'ORDER BY id'),
      selectClock(this.database.dialect),
    ]);
    return rows.map(({ seenAt, report }) => ({
      ...report,
      seenAt: new Date(seenAt).toISOString(),
      live: now - seenAt < liveForMs,
    }));
  }
}
