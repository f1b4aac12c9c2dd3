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
import type { Claim } from '../../rules/claims/claim.js';
import { countAvailable, type QueuedClaim } from '../../rules/claims/queued-claims.js';
import { deadlineOf, isOfEarlierCampaign, type Ticket } from '../../rules/orders/ticket.js';
import type { LiveSettings } from '../../settings/live-settings.js';
import { batchedLookup } from '../../toolkit/batched-lookup.js';
import { Batcher, type Job } from '../../toolkit/batcher.js';
import { coalesced } from '../../toolkit/coalesced.js';
import { groupBy } from '../../toolkit/group-by.js';
import type { RedisConnection, Script } from '../../toolkit/redis/redis-connection.js';

export interface GateRequest {
  claim: QueuedClaim;
  /** The item that the claim is counted against. */
  sku: string;
  /** The ledger has just said so. */
  wouldWin: boolean;
  /** An earlier ticket with the same key, which can no longer win. */
  lostTicket?: Ticket;
}

/** The last ticket that was given for an idempotency key, or to a buyer. It may have been decided since. */
interface EarlierTicket {
  ticket: Ticket;
  fingerprint: string | null;
}

export type GateVerdict = { type: 'admitted' } | { type: 'turned_away' } | ({ type: 'key_taken' } & EarlierTicket);

type TicketAddress = Pick<Ticket, 'id' | 'campaignId'>;

const lifetimeMs = 3_600_000;
const recountGapMs = 100;
const mostInFlight = 1_000_000;
const checkedPerRecount = 200;

/** At a capped pace, no more are let in than get their turn with time to spare. */
const secondsInFlight = limits.ticketSeconds * 0.75;

function linesOf({ claim, sku, wouldWin, lostTicket }: GateRequest): string {
  const { ticket, request, buyerId, idempotencyKey, fingerprint } = claim;
  const asked = `${sku}\n${request.quantity ?? 1}\n${buyerId}\n${idempotencyKey ?? ''}\n${fingerprint ?? ''}`;
  return `${ticket.id}\n${deadlineOf(ticket)}\n${asked}\n${wouldWin}\n${lostTicket?.id ?? ''}`;
}

export class Gate {
  readonly #admit: Script<string[]>;
  readonly #settle: Script<string[]>;
  readonly #requests = new Batcher<GateRequest, GateVerdict>({
    batchWeight: 500,
    backlogWeight: 65_536,
    patienceMs: 5000,
    run: (jobs) => {
      const byCampaign = groupBy(jobs, ({ input }) => input.claim.ticket.campaignId);
      return Promise.all([...byCampaign].map(([campaignId, own]) => this.#admitAll(campaignId, own)));
    },
  });
  /** By the campaign's id, a space, and the note's field. */
  readonly #note = batchedLookup(async (names) => {
    const found = new Map<string, string | null | undefined>();
    for (const [campaignId, own] of groupBy(names, (name) => name.slice(0, name.indexOf(' ')))) {
      const fields = own.map((name) => name.slice(campaignId.length + 1));
      const notes = await this.redis.run((client) => client.hmget(this.#keysOf(campaignId)[1], ...fields));
      for (const [place, name] of own.entries()) found.set(name, notes[place]);
    }
    return found;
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

  async admit(request: GateRequest): Promise<GateVerdict> {
    const verdict = await this.#requests.submit(request);
    if (verdict.type !== 'turned_away' || !request.wouldWin) return verdict;
    // The ledger has units that the gate does not know of, or else they are in flight.
    await this.recount(request.claim.ticket.campaignId);
    return this.#requests.submit(request);
  }

  /** The last ticket of the claim's key, or of its buyer if it has no key. Nothing if Redis cannot be asked. */
  async lastTicketOf(campaignId: string, { buyerId, idempotencyKey }: Claim): Promise<EarlierTicket | undefined> {
    const field = idempotencyKey === null ? `buyer ${buyerId}` : `key ${buyerId}\n${idempotencyKey}`;
    const note = await this.#note(`${campaignId} ${field}`).catch(() => undefined);
    if (!note) return undefined;
    const [id, fingerprint = null] = idempotencyKey === null ? note.split(' ').slice(1) : note.split('\n');
    const ticket = this.ledger.tickets.read(id as string);
    return ticket && { ticket, fingerprint };
  }

  /** For tickets that the ledger has decided, or that will never reach it. If Redis is away, a recount makes up for it. */
  async settle(tickets: TicketAddress[]): Promise<void> {
    const byCampaign = groupBy(tickets, ({ campaignId }) => campaignId);
    await Promise.allSettled([...byCampaign].map(([campaignId, own]) => this.settleOrFail(campaignId, own)));
  }

  /** Sets the count again from the ledger, which also brings this process's outline of the campaign up to date. */
  recount(campaignId: string): Promise<void> {
    return this.#recounts.memo(campaignId)();
  }

  #keysOf(campaignId: string): [flight: string, notes: string, counts: string] {
    const key = (name: string): string => this.redis.key(`gate:${campaignId}`, name);
    return [key('flight'), key('notes'), key('counts')];
  }

  async #admitAll(campaignId: string, jobs: Job<GateRequest, GateVerdict>[]): Promise<void> {
    const limit = this.ledger.outlineOf(campaignId)?.limits.units ?? Number.MAX_SAFE_INTEGER;
    const { intakePerSecond } = this.settings.current;
    const room = intakePerSecond === null ? mostInFlight : intakePerSecond * secondsInFlight;
    const args = [limit, room, lifetimeMs, ...jobs.map(({ input }) => linesOf(input))];
    try {
      const verdicts = await this.#admit(this.#keysOf(campaignId), args);
      for (const [place, job] of jobs.entries()) job.resolve(this.#toVerdict(verdicts[place] as string));
    } catch (error) {
      for (const job of jobs) job.reject(error);
    }
  }

  #toVerdict(reply: string): GateVerdict {
    const [type, id, fingerprint] = reply.split('\n') as [GateVerdict['type'], string, string];
    return type === 'key_taken' ? { type, ticket: this.ledger.tickets.read(id) as Ticket, fingerprint } : { type };
  }

  /** Unlike `settle`, it fails if Redis is away. With no tickets, it gives the gate's counts. */
  settleOrFail(campaignId: string, tickets: TicketAddress[]): Promise<string[]> {
    const now = this.ledger.now();
    return this.#settle(this.#keysOf(campaignId), [now, lifetimeMs, ...tickets.map(({ id }) => id)]);
  }

  /**
   * A ticket stays in flight if its row was written while Redis was away, or if its campaign was deleted. Sooner or later
   * it is among the oldest.
   */
  async #settleForgotten(campaignId: string): Promise<void> {
    const [flight] = this.#keysOf(campaignId);
    const oldest = await this.redis.run((client) => client.zrange(flight, '0', String(checkedPerRecount - 1)));
    const rows = await Promise.all(oldest.map((id) => this.ledger.find.order(id)));
    const outline = this.ledger.outlineOf(campaignId);
    const tickets = oldest.flatMap((id) => this.ledger.tickets.read(id) ?? []);
    const orphans = tickets.filter((ticket) => isOfEarlierCampaign(ticket, outline));
    await this.settle([...rows.filter((row) => row !== undefined), ...orphans]);
  }

  async #recount(campaignId: string): Promise<void> {
    await this.#settleForgotten(campaignId);
    const fields = await this.settleOrFail(campaignId, []);
    const counts = new Map<string | undefined, number>();
    for (let place = 0; place < fields.length; place += 2) counts.set(fields[place], Number(fields[place + 1]));

    const available = await this.ledger.submit(countAvailable, campaignId, undefined);
    if (available instanceof Refusal) return;
    const ceilings = [...available].flatMap(([sku, units]) => [
      `ceiling ${sku}`,
      (counts.get(`settled ${sku}`) ?? 0) + units,
    ]);
    const [, , key] = this.#keysOf(campaignId);
    await this.redis.run((client) => Promise.all([client.hset(key, ...ceilings), client.pexpire(key, lifetimeMs)]));
  }
}
