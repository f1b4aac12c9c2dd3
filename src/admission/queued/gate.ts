/**
 * Keeps the queue as short as the stock: it lets a claim in only if units can be set aside for it. The gate decides
 * nothing. Whom it lets in wrongly, the ledger refuses; whom it turns away, the ledger is asked about.
 *
 * For each item Redis has two sums that only grow, `admitted` and `settled`, and a `ceiling` for the first. A recount
 * reads `settled`, then the units that the ledger has available, and makes their sum the ceiling. So what is free is
 * the ledger's figure less what is in flight, and a claim that is stored during a recount cannot be counted as free.
 */
import { LRUCache } from 'lru-cache';
import type { Ledger } from '../../ledger/ledger.js';
import { limits } from '../../protocol/limits.js';
import { Refusal } from '../../protocol/problems.js';
import { countAvailable, type QueuedClaim } from '../../rules/claims/queued-claims.js';
import { deadlineOf } from '../../rules/orders/ticket.js';
import type { LiveSettings } from '../../settings/live-settings.js';
import { Batcher, type Job } from '../../toolkit/batcher.js';
import { coalesced } from '../../toolkit/coalesced.js';
import { groupBy } from '../../toolkit/group-by.js';
import type { RedisConnection, Script } from '../../toolkit/redis/redis-connection.js';

/** A claim with a ticket, and the item that the gate counts it against. */
export type Entrant = QueuedClaim & { gateSku: string };

interface Knock {
  entrant: Entrant;
  /** The ledger has just said that it would win. */
  vouched: boolean;
}

const lifetimeMs = 3_600_000;
const recountGapMs = 100;
const mostInFlight = 1_000_000;

/** At a capped pace, no more are let in than get their turn with time to spare. */
const secondsInFlight = limits.ticketSeconds * 0.75;

const entryOf = ({ ticket, gateSku, request, buyerId, idempotencyKey, fingerprint }: Entrant): string =>
  `${ticket.id}\n${gateSku}\n${request.quantity ?? 1}\n${buyerId}\n${idempotencyKey ?? ''}\n${fingerprint ?? ''}`;

export class Gate {
  readonly #admit: Script<string[]>;
  readonly #settle: Script<string[]>;
  readonly #knocks = new Batcher<Knock, string>({
    batchWeight: 500,
    backlogWeight: 65_536,
    patienceMs: 5000,
    run: (jobs) => {
      const byCampaign = groupBy(jobs, ({ input }) => input.entrant.ticket.campaignId);
      return Promise.all([...byCampaign].map(([campaignId, own]) => this.#admitAll(campaignId, own)));
    },
  });
  readonly #recounts = new LRUCache<string, () => Promise<void>>({
    max: 10_000,
    memoMethod: (campaignId) => coalesced(() => this.#recount(campaignId), recountGapMs),
  });

  constructor(
    readonly redis: RedisConnection,
    readonly ledger: Ledger,
    readonly settings: LiveSettings,
  ) {
    this.#admit = redis.script(new URL('./admit.lua', import.meta.url));
    this.#settle = redis.script(new URL('./settle.lua', import.meta.url));
  }

  /** Gives the id of the claim's own ticket, or of the one in flight that it repeats. Empty if it is turned away. */
  knock(entrant: Entrant, vouched: boolean): Promise<string> {
    return this.#knocks.submit({ entrant, vouched });
  }

  /** For claims that the ledger has decided, or that will never reach it. If Redis is away, their entries lapse. */
  async settle(entrants: Entrant[]): Promise<void> {
    const byCampaign = groupBy(entrants, ({ ticket }) => ticket.campaignId);
    await Promise.allSettled([...byCampaign].map(([campaignId, own]) => this.#settleAll(campaignId, own)));
  }

  /** Sets the count again from the ledger, which also brings this process's outline of the campaign up to date. */
  recount(campaignId: string): Promise<void> {
    return this.#recounts.memo(campaignId)();
  }

  #keysOf(campaignId: string): [flight: string, buyers: string, counts: string] {
    const key = (name: string): string => this.redis.key(`gate:${campaignId}`, name);
    return [key('flight'), key('buyers'), key('counts')];
  }

  async #admitAll(campaignId: string, jobs: Job<Knock, string>[]): Promise<void> {
    const { database, outlines } = this.ledger.store;
    const { intakePerSecond } = this.settings.current;
    const room = intakePerSecond === null ? mostInFlight : intakePerSecond * secondsInFlight;
    const args: (string | number)[] = [database.now(), outlines.peek(campaignId)?.limits.units ?? -1, room, lifetimeMs];
    for (const { input } of jobs) args.push(entryOf(input.entrant), deadlineOf(input.entrant.ticket), +input.vouched);
    try {
      const verdicts = await this.#admit(this.#keysOf(campaignId), args);
      for (const [place, job] of jobs.entries()) job.resolve(verdicts[place] as string);
    } catch (error) {
      for (const job of jobs) job.reject(error);
    }
  }

  #settleAll(campaignId: string, entrants: Entrant[]): Promise<string[]> {
    const now = this.ledger.store.database.now();
    return this.#settle(this.#keysOf(campaignId), [now, lifetimeMs, ...entrants.map(entryOf)]);
  }

  async #recount(campaignId: string): Promise<void> {
    const fields = await this.#settleAll(campaignId, []);
    const counts = new Map<string | undefined, number>();
    for (let place = 0; place < fields.length; place += 2) counts.set(fields[place], Number(fields[place + 1]));

    const available = await this.ledger.lanes.submit(countAvailable, campaignId, undefined);
    if (available instanceof Refusal) return;
    const ceilings = [...available].flatMap(([sku, units]) => [
      `ceiling ${sku}`,
      (counts.get(`settled ${sku}`) ?? 0) + units,
    ]);
    const [, , key] = this.#keysOf(campaignId);
    await this.redis.run((client) => Promise.all([client.hset(key, ...ceilings), client.pexpire(key, lifetimeMs)]));
  }
}
