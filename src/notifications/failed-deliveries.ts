import { isDeepStrictEqual } from 'node:util';
import { prepareInsertNew, prepareLookup, prepareUpdate, type WriteRows } from '../database/bulk.js';
import type { Database, Run } from '../database/database.js';
import { changeInSlices } from '../database/in-slices.js';
import { type Index, type Listing, type Page, readPage } from '../database/page-of-rows.js';
import { rewriteRows } from '../database/rewrite-rows.js';
import { idFloor, newId, timeOfId } from '../database/sortable-ids.js';
import { type Condition, limited, type Statement, statement } from '../database/statement.js';
import { defineTable, only, type RowOf, select, selectText, tableOf, typed } from '../database/table.js';
import { selectFeedEnd } from '../ledger/events/relay.js';
import { lockRewritten } from '../ledger/events/rewritten-events.js';
import type { Event } from '../protocol/events.js';
import { limits } from '../protocol/limits.js';
import { notFound, type Refusal } from '../protocol/problems.js';
import type { DeliveryQuery, DeliveryView } from '../protocol/subscriptions.js';
import { dayMs, toTimestamp, toTimestampOrNull } from '../protocol/time.js';
import { Batcher } from '../toolkit/batcher.js';
import { groupBy } from '../toolkit/group-by.js';
import { nextAttemptAt } from './back-off.js';
import { oldestFailure } from './subscription-health.js';
import { subscriptions } from './subscriptions.js';
import type { Failure, Outcome } from './transport.js';

/** What a subscription's worker has found out since it last saved. */
export interface Progress {
  position: number;
  failed: FailedDelivery[];
  failedAgain: FailedDelivery[];
  deliveredIds: string[];
  /** The receiver has taken an event. */
  succeeded: boolean;
}

const table = defineTable('onrush_deliveries', {
  id: 'key',
  subscriptionId: 'key',
  eventId: 'key',
  eventType: typed<Event['type']>('key'),
  orderId: 'key?',
  buyerId: 'key?',
  state: typed<DeliveryView['state']>('key'),
  /** Since it was made or last replayed, as is `failingSince`. */
  attempts: 'integer',
  failingSince: 'integer',
  createdAt: 'integer',
  lastAttemptAt: 'integer',
  dueAt: 'integer?',
  error: typed<Failure['error']>('json'),
  status: 'integer?',
  answer: typed<Failure['answer']>('json'),
  unreachable: 'flag',
  /** Its own copy, so that it outlasts the feed. */
  event: typed<Event>('json'),
});

export type FailedDelivery = RowOf<typeof table>;

type Summary = Omit<FailedDelivery, 'event'>;

const summaries = tableOf<Summary>(
  table.name,
  table.columns.filter(({ field }) => field !== 'event'),
);

const rowsAtOnce = 200;

const view = (row: Summary, paused: boolean): DeliveryView => ({
  id: row.id,
  subscriptionId: row.subscriptionId,
  eventId: row.eventId,
  eventType: row.eventType,
  orderId: row.orderId,
  buyerId: row.buyerId,
  paused,
  state: row.state,
  attempts: row.attempts,
  error: row.error,
  status: row.status,
  answer: row.answer,
  createdAt: toTimestamp(row.createdAt),
  lastAttemptAt: toTimestamp(row.lastAttemptAt),
  nextAttemptAt: toTimestampOrNull(row.dueAt),
});

type Attempted = Omit<FailedDelivery, keyof Failure | 'state' | 'lastAttemptAt' | 'dueAt'>;

export function afterFailure(before: Attempted, failure: NonNullable<Outcome>, now: number): FailedDelivery {
  const attempts = before.attempts + 1;
  const dueAt = nextAttemptAt(attempts, before.failingSince, now, failure.retryAfterMs);
  // A time that the receiver has named is not brought forward when it comes back.
  const unreachable = failure.unreachable && failure.retryAfterMs === undefined;
  const state = dueAt === null ? 'dead' : 'retrying';
  return { ...before, ...failure, unreachable, attempts, dueAt, state, lastAttemptAt: now };
}

function subjectOf({ data }: Event): Pick<FailedDelivery, 'orderId' | 'buyerId'> {
  if ('payeeId' in data) return { orderId: data.orderId, buyerId: data.payeeId };
  if (!('buyerId' in data)) return { orderId: null, buyerId: null };
  return { orderId: 'orderId' in data ? data.orderId : data.id, buyerId: data.buyerId };
}

const copies = only(table, 'id', 'orderId', 'buyerId', 'answer', 'event');

type Copy = RowOf<typeof copies>;

/** Gives nothing if the event is the same. The receiver's answer goes, as it may quote the old one. */
const withEvent = <Row extends Copy>(row: Row, event: Event): Row | undefined =>
  isDeepStrictEqual(event, row.event) ? undefined : { ...row, ...subjectOf(event), event, answer: null };

function indexFor({ orderId, eventId, subscriptionId, state }: DeliveryQuery): Index | undefined {
  if (eventId !== undefined) return { lead: 'event_id', findsFew: true };
  if (orderId !== undefined) return { lead: 'order_id', findsFew: true };
  if (subscriptionId === undefined) return state && { lead: 'state' };
  return { lead: 'subscription_id', ...(state && { name: 'by_subscription_state', between: ['state'] }) };
}

export function firstFailure(subscriptionId: string, event: Event, failure: Failure, now: number): FailedDelivery {
  const about = { subscriptionId, event, eventId: event.id, eventType: event.type, ...subjectOf(event) };
  return afterFailure({ id: newId(now), ...about, attempts: 0, failingSince: now, createdAt: now }, failure, now);
}

function inSlices<Row>(rows: Row[], write: (slice: Row[]) => Statement): Statement[] {
  const count = Math.ceil(rows.length / rowsAtOnce);
  return Array.from({ length: count }, (_, place) => write(rows.slice(place * rowsAtOnce, (place + 1) * rowsAtOnce)));
}

/** The events that a subscriber has failed to take. Each is tried again by itself, so it holds up no other. */
export class FailedDeliveries {
  readonly #insert: WriteRows<FailedDelivery>;
  readonly #update: WriteRows<FailedDelivery>;

  /** Most subscriptions have only a new position to save, and the same one. */
  readonly #advances = new Batcher<{ subscriptionId: string; position: number; succeeded: boolean }, void>({
    batchWeight: limits.subscriptions,
    backlogWeight: Number.POSITIVE_INFINITY,
    patienceMs: Number.POSITIVE_INFINITY,
    run: async (jobs) => {
      const byPosition = groupBy(jobs, ({ input }) => input.position);
      const updates = [...byPosition].map(([position, own]) =>
        this.#advance(
          own.map(({ input }) => input.subscriptionId),
          position,
        ),
      );
      const successes = this.#noteSuccess(jobs.flatMap(({ input }) => (input.succeeded ? input.subscriptionId : [])));
      await this.database.write('write', ({ commit }) => commit([...updates, ...successes]));
      for (const job of jobs) job.resolve();
    },
  });

  constructor(readonly database: Database) {
    const { dialect } = database;
    this.#insert = prepareInsertNew(dialect, table);
    const set = ['state', 'attempts', 'lastAttemptAt', 'dueAt', 'error', 'status', 'answer', 'unreachable'] as const;
    // A replay moves `failingSince`, and so is not undone by an attempt that was under way.
    this.#update = prepareUpdate(dialect, table, { by: ['id', 'failingSince'], set });
  }

  async list(query: DeliveryQuery): Promise<Page<DeliveryView>> {
    const { subscriptionId, state, orderId, eventId } = query;
    const listing: Listing = {
      filters: { subscription_id: subscriptionId, state, order_id: orderId, event_id: eventId },
      index: indexFor(query),
      // A planner would turn IN or EXISTS into a join, and sort what comes of it.
      conditions: [{ sql: `(SELECT count(*) FROM ${subscriptions.name} s WHERE s.id = subscription_id) > 0` }],
    };
    const { data, next } = await readPage(this.database, summaries, query, listing, (row) => row);
    return { data: await this.#views(data), next };
  }

  /** The ids must be distinct. */
  async ofOrders(orderIds: string[]): Promise<DeliveryView[]> {
    if (orderIds.length === 0) return [];
    const find = prepareLookup(this.database.dialect, summaries, { index: 'by_order', by: ['orderId'] });
    return this.#views(await this.database.query('read', limited(find(orderIds.map((id) => [id])), limits.pageSize)));
  }

  due(subscriptionId: string): Promise<FailedDelivery[]> {
    const rest = `WHERE subscription_id = ? AND due_at <= ? ORDER BY due_at LIMIT ${rowsAtOnce}`;
    return this.database.query('read', select(table, rest, subscriptionId, this.database.now()));
  }

  /** The ids of the subscriptions that have any which are due. */
  async whoseAreDue(): Promise<string[]> {
    const first = `SELECT min(due_at) FROM ${table.name} WHERE subscription_id = s.id AND due_at > 0`;
    const sql = `SELECT id FROM ${subscriptions.name} s WHERE (${first}) <= ?`;
    return this.database.query('read', selectText(sql, this.database.now()));
  }

  /** For each subscription, its position and when its oldest delivery that is still being tried first failed. */
  standings(): Promise<{ id: string; position: number; failingSince: number | undefined }[]> {
    return this.database.query('read', {
      sql: `SELECT s.id, s.position, ${oldestFailure('retrying')} FROM ${subscriptions.name} s`,
      params: [],
      decode: ([id, position, oldestId]) => ({
        id: String(id),
        position: Number(position),
        failingSince: oldestId === null ? undefined : timeOfId(String(oldestId)),
      }),
    });
  }

  /** The cursor passes a failed event only in the transaction that stores it. Safe to repeat. */
  async save(subscriptionId: string, progress: Progress): Promise<void> {
    const { position, failed, failedAgain, deliveredIds, succeeded } = progress;
    const changes = inSlices(deliveredIds, (ids) => this.#onRows(`DELETE FROM ${table.name}`, ids));
    if (failed.length + failedAgain.length + changes.length === 0)
      return this.#advances.submit({ subscriptionId, position, succeeded });
    changes.push(...this.#noteSuccess(succeeded ? [subscriptionId] : []));
    await this.add(failed, [this.#advance([subscriptionId], position), ...changes], failedAgain);
  }

  /** An attempt may have been under way during an erasure, and its answer may quote the event as it was. */
  async #asStoredNow(run: Run, rows: FailedDelivery[]): Promise<FailedDelivery[]> {
    if (rows.length === 0) return rows;
    const { among, forUpdate } = this.database.dialect;
    const { sql, param } = among(rows.map(({ id }) => id));
    const [stored] = await run([select(copies, `WHERE id ${sql} ORDER BY id ${forUpdate}`, param)]);
    const events = new Map(stored.map(({ id, event }) => [id, event]));
    return rows.map((row) => withEvent(row, events.get(row.id) ?? row.event) ?? row);
  }

  /** Safe to repeat. A worker may hold an event for hours, and must not bring back a buyer who was erased meanwhile. */
  async add(failed: FailedDelivery[], alongWith: Statement[] = [], failedAgain: FailedDelivery[] = []): Promise<void> {
    await this.database.write('write', async ({ run, commit }) => {
      const rewritten = await lockRewritten(
        run,
        this.database.dialect,
        failed.map(({ event }) => event),
      );
      const current = failed.map((row) => withEvent(row, rewritten.get(row.eventId) ?? row.event) ?? row);
      const updates = inSlices(await this.#asStoredNow(run, failedAgain), this.#update);
      await commit([...alongWith, ...updates, ...inSlices(current, this.#insert)]);
    });
  }

  /** Passes the stored events that match through `change`, which gives them back in their order. */
  rewriteEvents(
    matching: (column: string) => Required<Condition>,
    change: (events: Event[]) => Promise<Event[]>,
    stopping: AbortSignal,
  ): Promise<void> {
    const changeRows = async (rows: Copy[]): Promise<Copy[]> => {
      const events = await change(rows.map(({ event }) => event));
      return rows.flatMap((row, place) => withEvent(row, events[place] as Event) ?? []);
    };
    return rewriteRows(this.database, copies, { where: matching('event'), change: changeRows }, stopping);
  }

  async replay(id: string): Promise<DeliveryView | Refusal> {
    const [, rows] = await this.database.write('write', ({ commit }) =>
      commit([this.#onRows(this.#startAfresh(), [id]), select(summaries, 'WHERE id = ?', id)]),
    );
    return (await this.#views(rows))[0] ?? notFound('failed delivery');
  }

  replayAll(subscriptionId: string): Promise<number> {
    return this.#sweep(this.#startAfresh(), 'subscription_id = ?', [subscriptionId]);
  }

  /** For a receiver that is back: what failed only because it was away need not wait its turn. */
  hasten(subscriptionId: string, stopping: AbortSignal): Promise<number> {
    const where = "subscription_id = ? AND state = 'retrying' AND unreachable = 1";
    return this.#sweep(
      `UPDATE ${table.name} SET due_at = ${this.database.dialect.clock}`,
      where,
      [subscriptionId],
      stopping,
    );
  }

  /** Clears away those whose subscription is gone, and dead ones that have been dead for as long as events are kept. */
  async discardOld(stopping: AbortSignal): Promise<void> {
    const remove = `DELETE FROM ${table.name}`;
    const before = this.database.now() - limits.eventDays * dayMs;
    await this.#sweep(remove, "state = 'dead' AND id < ? AND last_attempt_at < ?", [idFloor(before), before], stopping);
    const next = `SELECT subscription_id FROM ${table.name} WHERE subscription_id > ? ORDER BY subscription_id LIMIT 1`;
    for (let after = ''; ; ) {
      const [[id], living] = await this.database.read([
        selectText(next, after),
        selectText(`SELECT id FROM ${subscriptions.name}`),
      ]);
      if (id === undefined) return;
      if (!living.includes(id)) await this.#sweep(remove, 'subscription_id = ?', [id], stopping);
      after = id;
    }
  }

  /** Leaves out those whose subscription is gone. */
  async #views(rows: Summary[]): Promise<DeliveryView[]> {
    if (rows.length === 0) return [];
    const { sql, param } = this.database.dialect.among([...new Set(rows.map(({ subscriptionId }) => subscriptionId))]);
    const found = await this.database.query(
      'read',
      select(only(subscriptions, 'id', 'settings'), `WHERE id ${sql}`, param),
    );
    const pauses = new Map(found.map(({ id, settings }) => [id, settings.paused]));
    return rows.flatMap((row) => {
      const paused = pauses.get(row.subscriptionId);
      return paused === undefined ? [] : view(row, paused);
    });
  }

  #noteSuccess(subscriptionIds: string[]): Statement[] {
    if (subscriptionIds.length === 0) return [];
    const { among, clock } = this.database.dialect;
    const { sql, param } = among(subscriptionIds);
    return [statement(`UPDATE ${subscriptions.name} SET last_success_at = ${clock} WHERE id ${sql}`, param)];
  }

  #advance(subscriptionIds: string[], position: number): Statement {
    const { sql, param } = this.database.dialect.among(subscriptionIds);
    const advance = `UPDATE ${subscriptions.name} SET position = ? WHERE id ${sql} AND position < ?`;
    // A position from before the feed shrank would pass over new events.
    return statement(`${advance} AND ? <= (${selectFeedEnd})`, position, param, position, position);
  }

  #startAfresh(): string {
    const { clock } = this.database.dialect;
    return `UPDATE ${table.name} SET state = 'retrying', attempts = 0, failing_since = ${clock}, due_at = ${clock}`;
  }

  #onRows(change: string, ids: string[]): Statement {
    const { sql, param } = this.database.dialect.among(ids);
    return statement(`${change} WHERE id ${sql}`, param);
  }

  #sweep(change: string, sql: string, params: unknown[], stopping?: AbortSignal): Promise<number> {
    return changeInSlices(this.database, change, { table: table.name, where: { sql, params } }, stopping);
  }
}
