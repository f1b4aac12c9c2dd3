import {
  type FindRows,
  prepareInsert,
  prepareInsertNew,
  prepareLookup,
  prepareUpdate,
  type WriteRows,
} from '../../database/bulk.js';
import type { Database } from '../../database/database.js';
import { selectClock } from '../../database/dialect.js';
import { deleteInSlices, type Slices, startingWith } from '../../database/in-slices.js';
import { statement } from '../../database/statement.js';
import { defineTable, type RowOf, selectText } from '../../database/table.js';
import type { Refusal } from '../../protocol/problems.js';
import type { Standing } from '../../protocol/protection.js';
import type { Headcount } from '../../protocol/stats.js';
import { dayMs } from '../../protocol/time.js';
import { campaigns } from '../../rules/campaigns/campaign.js';
import type { Conditions } from '../../rules/claims/conditions.js';
import { noCampaign } from '../../rules/decide.js';
import { batchedLookup } from '../../toolkit/batched-lookup.js';
import { Batcher, type Job } from '../../toolkit/batcher.js';
import { groupBy } from '../../toolkit/group-by.js';
import { broughtUpToDate, emptyRoom, headcountOf, isOutdated, type Room, rooms, standingOf } from './room.js';

/** With no buyer, it only brings the room up to date. */
interface Change {
  buyerId: string | undefined;
  conditions: Conditions;
}

interface Changed {
  room: Room;
  arrival: number | undefined;
}

const changing = rooms.columns.slice(1).map(({ field }) => field as keyof Room);

const arrivals = defineTable('onrush_arrivals', { campaignId: 'key', buyerId: 'key', arrival: 'integer' });

type Arrival = RowOf<typeof arrivals>;

/** A line's name stands in the column `campaign_id`. It is the campaign's id, with a dot and a wave's id for a later line. */
export async function rowsOfLines(database: Database, campaignId: string): Promise<Slices[]> {
  const { sql, params } = startingWith('campaign_id', `${campaignId}.`);
  const later = await database.query(
    'read',
    selectText(`SELECT campaign_id FROM ${rooms.name} WHERE ${sql}`, ...params),
  );
  return [campaignId, ...later].flatMap((line): Slices[] => [
    { table: arrivals.name, of: ['campaign_id', line], by: 'buyer_id' },
    { table: rooms.name, of: ['campaign_id', line], by: 'campaign_id' },
  ]);
}

/** A change may have waited for so long that its campaign has been deleted, and cleared away. */
const findCampaign = ({ line, createdAt }: Conditions) =>
  selectText(
    `SELECT id FROM ${campaigns.name} WHERE id = ? AND created_at = ? AND deleted = 0`,
    line.split('.')[0],
    createdAt,
  );

/** A sale that has ended can be extended, and its line with it, for this long. */
const keptAfterEndMs = dayMs;

/** The lines of all campaigns. Joining is a write, shared by all who join at once. Asking is a read. */
export class WaitingRooms {
  readonly #findRooms: FindRows<Room>;
  readonly #lockRooms: FindRows<Room>;
  readonly #findArrivals: FindRows<Arrival>;
  readonly #openRoom: WriteRows<Room>;
  readonly #updateRoom: WriteRows<Room>;
  readonly #insertArrivals: WriteRows<Arrival>;

  readonly #room = batchedLookup(async (ids) => {
    const found = await this.database.crowd.query('snapshot', this.#findRooms(ids.map((id) => [id])));
    return new Map(found.map((room) => [room.campaignId, room]));
  });

  readonly #arrival = batchedLookup(async (pairs) => {
    const found = await this.database.crowd.query(
      'snapshot',
      this.#findArrivals(pairs.map((pair) => pair.split('\n'))),
    );
    return new Map(found.map(({ campaignId, buyerId, arrival }) => [`${campaignId}\n${buyerId}`, arrival]));
  });

  readonly #changes = new Batcher<Change, Changed | undefined>({
    batchWeight: 1000,
    backlogWeight: 65_536,
    patienceMs: 5000,
    run: async (jobs) => {
      for (const [line, own] of groupBy(jobs, ({ input }) => input.conditions.line))
        await this.#write(line, own).catch((error) => {
          for (const job of own) job.reject(error);
        });
    },
  });

  constructor(readonly database: Database) {
    const { dialect } = database;
    this.#findRooms = prepareLookup(dialect, rooms, { by: ['campaignId'] });
    this.#lockRooms = prepareLookup(dialect, rooms, { by: ['campaignId'], lock: 'wait' });
    this.#findArrivals = prepareLookup(dialect, arrivals, { by: ['campaignId', 'buyerId'] });
    this.#openRoom = prepareInsertNew(dialect, rooms);
    this.#updateRoom = prepareUpdate(dialect, rooms, { by: ['campaignId'], set: changing });
    this.#insertArrivals = prepareInsert(dialect, arrivals);
  }

  /** Gives nothing for a buyer who is not in the line. */
  async standings(buyerIds: string[], conditions: Conditions): Promise<(Standing | 'admitted' | undefined)[]> {
    const numbers = await Promise.all(buyerIds.map((buyerId) => this.#arrival(`${conditions.line}\n${buyerId}`)));
    const room = numbers.some((number) => number !== undefined) ? await this.review(conditions) : undefined;
    const now = this.database.now();
    return numbers.map((number) =>
      number === undefined ? undefined : room && standingOf(room, number, conditions, now),
    );
  }

  /** A buyer who is in the line already keeps their place. */
  async join(buyerId: string, conditions: Conditions): Promise<Standing | 'admitted' | Refusal> {
    const changed = await this.#changes.submit({ buyerId, conditions });
    return changed ? standingOf(changed.room, changed.arrival as number, conditions, this.database.now()) : noCampaign;
  }

  /** Writes only if the sale has started or stopped, or its rate has changed. */
  async review(conditions: Conditions): Promise<Room | undefined> {
    const room = await this.#room(conditions.line);
    if (!room || !isOutdated(room, conditions)) return room;
    return (await this.#changes.submit({ buyerId: undefined, conditions }))?.room;
  }

  async headcount(line: string): Promise<Headcount> {
    const [room] = await this.database.query('snapshot', this.#findRooms([[line]]));
    return room ? headcountOf(room, this.database.now()) : { waiting: 0, admitted: 0 };
  }

  /** The others in these lines keep their places. */
  async forget(buyerId: string, lines: string[]): Promise<void> {
    const remove = `DELETE FROM ${arrivals.name} WHERE campaign_id = ? AND buyer_id = ?`;
    for (const line of lines) await this.database.query('write', statement(remove, line, buyerId));
  }

  async discardEnded(stopping: AbortSignal): Promise<void> {
    const { database } = this;
    const ended = selectText(
      `SELECT campaign_id FROM ${rooms.name} WHERE ends_at < ?`,
      database.now() - keptAfterEndMs,
    );
    for (const id of await database.query('read', ended)) {
      await deleteInSlices(database, { table: arrivals.name, of: ['campaign_id', id], by: 'buyer_id' }, stopping);
      if (stopping.aborted) return;
      await database.query('write', statement(`DELETE FROM ${rooms.name} WHERE campaign_id = ?`, id));
    }
  }

  async #write(line: string, jobs: Job<Change, Changed | undefined>[]): Promise<void> {
    const changes = jobs.map(({ input }) => input);
    const { conditions } = changes.reduce((one, other) => (other.conditions.now > one.conditions.now ? other : one));
    const buyerIds = [...new Set(changes.flatMap(({ buyerId }) => buyerId ?? []))];
    const keys = buyerIds.map((buyerId) => [line, buyerId]);

    await this.database.crowd.write('write', async ({ run, commit }) => {
      const [, [before], [now], [campaign], known = []] = await run([
        this.#openRoom([emptyRoom(line, conditions)]),
        this.#lockRooms([[line]]),
        selectClock(this.database.dialect),
        findCampaign(conditions),
        ...(keys.length > 0 ? [this.#findArrivals(keys)] : []),
      ]);
      if (!campaign) {
        for (const job of jobs) job.resolve(undefined);
        return;
      }
      const room = broughtUpToDate(before as Room, conditions, now as number);
      const numbers = new Map<string | undefined, number>(known.map(({ buyerId, arrival }) => [buyerId, arrival]));
      const added = buyerIds
        .filter((id) => !numbers.has(id))
        .map((buyerId) => ({ campaignId: line, buyerId, arrival: room.size++ }));
      await commit([this.#updateRoom([room]), ...(added.length > 0 ? [this.#insertArrivals(added)] : [])]);
      for (const { buyerId, arrival } of added) numbers.set(buyerId, arrival);
      for (const job of jobs) job.resolve({ room, arrival: numbers.get(job.input.buyerId) });
    });
  }
}
