import { prepareInsert } from '../database/bulk.js';
import type { Database } from '../database/database.js';
import { deleteOlder } from '../database/in-slices.js';
import { type Index, type Page, readPage } from '../database/page-of-rows.js';
import { type Rewrite, rewriteRows } from '../database/rewrite-rows.js';
import { newId } from '../database/sortable-ids.js';
import { defineTable, only, type RowOf, typed } from '../database/table.js';
import { type ActivityQuery, type ActivityView, type Actor, accessLimits } from '../protocol/access.js';
import { dayMs } from '../protocol/time.js';
import { Batcher } from '../toolkit/batcher.js';
import { keptFields } from './activity-fields.js';
import { readNames } from './resource-names.js';
import { createdAtOf } from './tables.js';

const table = defineTable('onrush_activity', {
  id: 'key',
  actorType: typed<Actor['type']>('key'),
  actorId: 'key',
  actorName: 'key',
  operation: 'key',
  resource: 'key',
  resourceName: 'text?',
  sent: typed<Record<string, unknown>>('json'),
});

type Entry = RowOf<typeof table>;

type Wording = Pick<Entry, 'id' | 'resource' | 'sent'>;

const activityView = ({
  id,
  actorType,
  actorId,
  actorName,
  operation,
  resource,
  resourceName,
  sent,
}: Entry): ActivityView => ({
  id,
  createdAt: createdAtOf(id),
  actor: { type: actorType, id: actorId, name: actorName },
  operation,
  resource,
  resourceName,
  fields: sent,
});

function indexFor({ resource, actorId, operation }: ActivityQuery): Index | undefined {
  if (resource !== undefined) return { lead: 'resource' };
  if (actorId === undefined) return operation === undefined ? undefined : { lead: 'operation' };
  return operation === undefined
    ? { lead: 'actor_id' }
    : { lead: 'actor_id', name: 'by_actor_operation', between: ['operation'] };
}

/** Who changed what. */
export class Activity {
  readonly #entries = new Batcher<Entry, void>({
    batchWeight: 500,
    backlogWeight: 50_000,
    patienceMs: 10_000,
    run: async (jobs) => {
      const insert = prepareInsert(this.database.dialect, table);
      await this.database.query('write', insert(jobs.map(({ input }) => input)));
      for (const job of jobs) job.resolve();
    },
  });

  constructor(readonly database: Database) {}

  /** A name that cannot be read must keep neither a change nor its entry from being made. */
  async nameOf(resource: string): Promise<string | undefined> {
    return (await readNames(this.database, [resource]).catch(() => undefined))?.get(resource);
  }

  /** For a deletion, `name` must have been read beforehand. */
  async record(actor: Actor, operation: string, resource: string, fields: object, name?: string): Promise<void> {
    const id = newId(this.database.now());
    const resourceName = name ?? (await this.nameOf(resource)) ?? null;
    const sent = keptFields(resource, fields);
    const { type: actorType, id: actorId, name: actorName } = actor;
    return this.#entries.submit({ id, actorType, actorId, actorName, operation, resource, resourceName, sent });
  }

  async list(query: ActivityQuery): Promise<Page<ActivityView>> {
    const filters = { resource: query.resource, actor_id: query.actorId, operation: query.operation };
    const page = await readPage(this.database, table, query, { filters, index: indexFor(query) }, activityView);
    // The entries of format 1 have no names.
    const nameless = page.data.filter(({ resourceName }) => resourceName === null);
    const names = await readNames(
      this.database,
      nameless.map(({ resource }) => resource),
    );
    for (const entry of nameless) entry.resourceName = names.get(entry.resource) ?? null;
    return page;
  }

  rewrite(rewrite: Rewrite<Wording>, stopping: AbortSignal): Promise<void> {
    return rewriteRows(this.database, only(table, 'id', 'resource', 'sent'), rewrite, stopping);
  }

  discardOld(stopping: AbortSignal): Promise<void> {
    const before = this.database.now() - accessLimits.activityDays * dayMs;
    return deleteOlder(this.database, table.name, before, stopping);
  }
}
