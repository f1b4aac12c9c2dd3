import { prepareInsert } from '../database/bulk.js';
import type { Database } from '../database/database.js';
import { deleteOlder } from '../database/in-slices.js';
import { type Index, type Page, readPage } from '../database/page-of-rows.js';
import { newId } from '../database/sortable-ids.js';
import { defineTable, type RowOf, typed } from '../database/table.js';
import { type ActivityQuery, type ActivityView, type Actor, accessLimits } from '../protocol/access.js';
import { Batcher } from '../toolkit/batcher.js';
import { keptFields } from './activity-fields.js';
import { createdAtOf } from './tables.js';

const table = defineTable('onrush_activity', {
  id: 'key',
  actorType: typed<Actor['type']>('key'),
  actorId: 'key',
  actorName: 'key',
  operation: 'key',
  resource: 'key',
  sent: typed<Record<string, unknown>>('json'),
});

type Entry = RowOf<typeof table>;

const activityView = ({ id, actorType, actorId, actorName, operation, resource, sent }: Entry): ActivityView => ({
  id,
  createdAt: createdAtOf(id),
  actor: { type: actorType, id: actorId, name: actorName },
  operation,
  resource,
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

  record(actor: Actor, operation: string, resource: string, fields: object): Promise<void> {
    const id = newId(this.database.now());
    const sent = keptFields(fields);
    const { type: actorType, id: actorId, name: actorName } = actor;
    return this.#entries.submit({ id, actorType, actorId, actorName, operation, resource, sent });
  }

  list(query: ActivityQuery): Promise<Page<ActivityView>> {
    const filters = { resource: query.resource, actor_id: query.actorId, operation: query.operation };
    return readPage(this.database, table, query, { filters, index: indexFor(query) }, activityView);
  }

  discardOld(stopping: AbortSignal): Promise<void> {
    const before = this.database.now() - accessLimits.activityDays * 86_400_000;
    return deleteOlder(this.database, table.name, before, stopping);
  }
}
