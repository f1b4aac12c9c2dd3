import { setTimeout as sleep } from 'node:timers/promises';
import { prepareInsertNew } from '../database/bulk.js';
import type { Database } from '../database/database.js';
import { type Page, type PageQuery, readPage } from '../database/page-of-rows.js';
import { newId } from '../database/sortable-ids.js';
import { statement } from '../database/statement.js';
import { type RowOf, select, selectNumber } from '../database/table.js';
import type { BlockView } from '../protocol/buyers.js';
import { toTimestamp } from '../protocol/time.js';
import { unchangedIf } from '../protocol/unchanged.js';
import { blocks } from '../rules/claims/block.js';

const view = ({ buyerId, reason, createdAt }: RowOf<typeof blocks>): BlockView => ({
  buyerId,
  reason,
  createdAt: toTimestamp(createdAt),
});

/** On every process. */
const inForceWithinMs = 1000;

const selectOf = (buyerId: string) => select(blocks, 'WHERE buyer_id = ?', buyerId);

/** Buyers who may not claim in any campaign. A batch looks its buyers up itself, in the round trip that loads their orders. */
export class Blocks {
  /** While there is none, claims are spared the look-up. Each process calls `refresh` several times a second. */
  exist = false;
  #puts = 0;

  constructor(readonly database: Database) {}

  async refresh(): Promise<void> {
    const puts = this.#puts;
    const found = await this.database.query(
      'snapshot',
      selectNumber(`SELECT 1 FROM ${blocks.name} ORDER BY buyer_id LIMIT 1`),
    );
    // A slow refresh must not undo a later block.
    this.exist = found.length > 0 || puts !== this.#puts;
  }

  /** A block that is there keeps its time. It keeps its reason too, unless one is given. */
  async put(buyerId: string, reason: string | null | undefined): Promise<BlockView> {
    const { database } = this;
    const now = database.now();
    const made = { buyerId, id: newId(now), reason: reason ?? null, createdAt: now };
    const block = await database.write('write', async ({ run, commit }) => {
      const [, [stored = made]] = await run([prepareInsertNew(database.dialect, blocks)([made]), selectOf(buyerId)]);
      const after = { ...stored, reason: reason === undefined ? stored.reason : reason };
      const isReworded = after.reason !== stored.reason;
      await commit(
        isReworded ? [statement(`UPDATE ${blocks.name} SET reason = ? WHERE buyer_id = ?`, reason, buyerId)] : [],
      );
      return unchangedIf(stored.id !== made.id && !isReworded, view(after));
    });
    this.#puts++;
    this.exist = true;
    return block;
  }

  untilInForce({ createdAt }: BlockView): Promise<void> {
    return sleep(Math.min(inForceWithinMs, Math.max(0, Date.parse(createdAt) + inForceWithinMs - this.database.now())));
  }

  /** Gives whether there was one. */
  lift(buyerId: string): Promise<boolean> {
    return this.database.write('write', async ({ commit }) => {
      const [found] = await commit([
        selectOf(buyerId),
        statement(`DELETE FROM ${blocks.name} WHERE buyer_id = ?`, buyerId),
      ]);
      return found.length > 0;
    });
  }

  async of(buyerId: string): Promise<BlockView | null> {
    return (await this.database.query('read', selectOf(buyerId))).map(view)[0] ?? null;
  }

  list(query: PageQuery): Promise<Page<BlockView>> {
    return readPage(this.database, blocks, query, {}, view);
  }
}
