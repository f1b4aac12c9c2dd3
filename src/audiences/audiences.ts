import { prepareInsert, prepareUpdate, type WriteRows } from '../database/bulk.js';
import type { Database, Run } from '../database/database.js';
import { faultOf } from '../database/database-error.js';
import { selectClock } from '../database/dialect.js';
import { type Page, type PageQuery, selectPage, toPage } from '../database/page-of-rows.js';
import { newId } from '../database/sortable-ids.js';
import { statement } from '../database/statement.js';
import { defineTable, type RowOf, select } from '../database/table.js';
import type { AudienceView } from '../protocol/audiences.js';
import { limits } from '../protocol/limits.js';
import { notFound, Refusal } from '../protocol/problems.js';
import { toTimestamp } from '../protocol/time.js';
import { unchanged } from '../protocol/unchanged.js';
import { campaignsNaming } from './campaigns-naming.js';
import { MemberLists, markLoose, unmarkLoose } from './member-lists.js';
import { prepareSelectMembers, type SelectMembers } from './membership.js';

const table = defineTable('onrush_audiences', {
  id: 'key',
  sortKey: 'key',
  listId: 'integer',
  size: 'integer',
  version: 'integer',
  createdAt: 'integer',
  updatedAt: 'integer',
});

type Audience = RowOf<typeof table>;

const membersPerPage = 5000;

const noAudience = notFound('audience');

export const audienceTooLarge = new Refusal('too_large', `An audience has ${limits.audienceSize} buyers at most.`);

const inUse = (campaignIds: string[]): Refusal =>
  new Refusal('wrong_state', `Campaigns that are not over name this audience: ${campaignIds.join(', ')}.`, {
    state: 'in_use',
    campaignIds,
  });

const view = ({ id, size, version, createdAt, updatedAt }: Audience): AudienceView => ({
  id,
  size,
  version,
  createdAt: toTimestamp(createdAt),
  updatedAt: toTimestamp(updatedAt),
});

/** Named, exact sets of buyers. The audience's row lock guards its list, and a campaign takes it to name the audience. */
export class Audiences {
  readonly lists: MemberLists;
  readonly #insert: WriteRows<Audience>;
  readonly #update: WriteRows<Audience>;
  readonly #selectMembers: SelectMembers;

  constructor(readonly database: Database) {
    const { dialect } = database;
    this.lists = new MemberLists(database);
    this.#insert = prepareInsert(dialect, table);
    this.#update = prepareUpdate(dialect, table, { by: ['id'], set: ['listId', 'size', 'version', 'updatedAt'] });
    this.#selectMembers = prepareSelectMembers(dialect);
  }

  async read(id: string): Promise<AudienceView | Refusal> {
    const [audience] = await this.database.query('read', select(table, 'WHERE id = ?', id));
    return audience ? view(audience) : noAudience;
  }

  async list(query: PageQuery): Promise<Page<AudienceView>> {
    const rows = await this.database.query(
      'read',
      selectPage(this.database.dialect, table, query, { sortBy: 'sort_key' }),
    );
    return toPage(rows, query.limit, ({ sortKey }) => sortKey, view);
  }

  /** The members in pages, in the order of their bytes. It fails if the audience is replaced or deleted meanwhile. */
  async members(id: string): Promise<AsyncGenerator<string[]> | Refusal> {
    const [audience] = await this.database.query('read', select(table, 'WHERE id = ?', id));
    return audience ? this.#pagesOf(audience) : noAudience;
  }

  /** Readers see the old members until the last slice is stored, and from then on the new. */
  async replace(id: string, slices: AsyncIterable<string[]>): Promise<AudienceView> {
    const { listId, size } = await this.lists.fill(slices);
    const point = (): Promise<AudienceView> =>
      this.lists.inTurn(async ({ run, commit }) => {
        const [unspoiled] = await run([this.lists.lockUnspoiled(listId)]);
        if (unspoiled.length === 0) throw new Error('An audience took so long to write that it was discarded');
        const { audience: before, now } = await this.#lock(run, id);
        const first = { id, sortKey: newId(now), version: 0, createdAt: now };
        const after = { ...(before ?? first), listId, size, version: (before?.version ?? 0) + 1, updatedAt: now };
        const writes = before ? [this.#update([after]), markLoose(before.listId)] : [this.#insert([after])];
        await commit([...writes, unmarkLoose(listId)]);
        return view(after);
      });
    // Another process may have made the audience at the same moment. Then there is a row to lock.
    return point().catch((error) => (faultOf(error) === 'conflict' ? point() : Promise.reject(error)));
  }

  change(id: string, buyerIds: string[], way: 'add' | 'remove'): Promise<AudienceView | Refusal> {
    return this.lists.inTurn(async ({ run, commit }) => {
      const { audience, now } = await this.#lock(run, id);
      if (!audience) return noAudience;
      const named = [...new Set(buyerIds)].sort();
      if (named.length === 0) return unchanged(view(audience));
      const [present] = await run([this.#selectMembers(id, named)]);
      const growth = way === 'add' ? named.length - present.length : -present.length;
      if (growth === 0) return unchanged(view(audience));
      const after = { ...audience, size: audience.size + growth, version: audience.version + 1, updatedAt: now };
      if (after.size > limits.audienceSize) return audienceTooLarge;
      const write =
        way === 'add' ? this.lists.insert(audience.listId, named) : this.lists.remove(audience.listId, present);
      await commit([write, this.#update([after])]);
      return view(after);
    });
  }

  /** Takes the buyer out of these audiences, and out of the lists that are left over from others. */
  async forget(buyerId: string, audienceIds: string[]): Promise<void> {
    for (const id of audienceIds) await this.change(id, [buyerId], 'remove');
    await this.lists.removeFromLoose(buyerId);
  }

  delete(id: string): Promise<Refusal | undefined> {
    return this.lists.inTurn(async ({ run, commit }) => {
      const { audience, now } = await this.#lock(run, id);
      if (!audience) return noAudience;
      const campaignIds = await campaignsNaming(run, this.database.dialect, id, now);
      if (campaignIds.length > 0) return inUse(campaignIds.sort().slice(0, 20));
      await commit([statement(`DELETE FROM ${table.name} WHERE id = ?`, id), markLoose(audience.listId)]);
      return undefined;
    });
  }

  async *#pagesOf({ id, listId }: Audience): AsyncGenerator<string[]> {
    for (let after: string | undefined = ''; after !== undefined; ) {
      const [[current], buyerIds]: [Audience[], string[]] = await this.database.read([
        select(table, 'WHERE id = ?', id),
        this.lists.selectAfter(listId, after, membersPerPage),
      ]);
      if (current?.listId !== listId) throw new Error('The audience was replaced or deleted while it was being read.');
      yield buyerIds;
      after = buyerIds[membersPerPage - 1];
    }
  }

  async #lock(run: Run, id: string): Promise<{ audience: Audience | undefined; now: number }> {
    const { dialect } = this.database;
    const [[audience], [now]] = await run([
      select(table, `WHERE id = ? ${dialect.forUpdate}`, id),
      selectClock(dialect),
    ]);
    return { audience, now: now as number };
  }
}
