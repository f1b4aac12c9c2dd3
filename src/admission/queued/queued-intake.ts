import { LRUCache } from 'lru-cache';
import { classifyFailure } from '../../ledger/classify-failure.js';
import type { Ledger } from '../../ledger/ledger.js';
import type { CampaignView } from '../../protocol/campaigns.js';
import type { OrderView, TicketView } from '../../protocol/orders.js';
import { busy, Refusal } from '../../protocol/problems.js';
import type { Outline } from '../../rules/campaigns/outline.js';
import { keyReused } from '../../rules/campaigns/request-key.js';
import type { Claim } from '../../rules/claims/claim.js';
import { type ClaimOutcome, claimUnits, looksHopeless } from '../../rules/claims/claim-units.js';
import { countAvailable, prejudgeClaim, redeemTicket } from '../../rules/claims/queued-claims.js';
import { deadlineOf, type Ticket, ticketView } from '../../rules/orders/ticket.js';
import { Batcher } from '../../toolkit/batcher.js';
import { DependencyDown } from '../../toolkit/dependency.js';
import { type Queue, QueueFull } from '../../toolkit/queue/queue.js';
import type { Entrant, Gate, Knock, Twin } from './gate.js';
import { toMessage } from './message.js';

export type IntakeOutcome = ClaimOutcome | { order: TicketView; replayed: boolean };

/** A refusal that is also stored, as its ticket's row. */
export class TicketRefusal extends Refusal {}

/** Whether a ticket can be given with no look at the ledger, as only the stock is likely to stand in its way. */
function isPlain(outline: Outline, claim: Claim, now: number): boolean {
  const { teamId, privateTeam } = claim.request;
  if (outline.audienceId !== undefined || (outline.shopOnly && !claim.byShop)) return false;
  return teamId == null && !privateTeam && !looksHopeless(outline, claim, now);
}

/** The way in for claims where there is a queue. It gives a ticket, or the ledger's own answer, or `busy`. */
export class QueuedIntake {
  readonly #messages = new Batcher<Entrant, void>({
    batchWeight: 250,
    backlogWeight: 65_536,
    patienceMs: 5000,
    run: async (jobs) => {
      await this.queue.publish(toMessage(jobs.map(({ input }) => input)));
      for (const job of jobs) job.resolve();
    },
  });
  /** Tickets with an idempotency key that this process has seen into the queue. */
  readonly #published = new LRUCache<string, true>({ max: 100_000 });

  constructor(
    readonly ledger: Ledger,
    readonly gate: Gate,
    readonly queue: Queue,
  ) {
    // A cancelled ticket gives up its units at once, though its message may have long to wait.
    ledger.on('committed', (events) => {
      const refused = events.filter(([type]) => type === 'order.refused').map(([, order]) => order as OrderView);
      void gate.settle(refused.filter(({ code }) => code === 'cancelled'));
    });
  }

  claim(campaignId: string, claim: Claim): Promise<IntakeOutcome> {
    const outline = this.ledger.outlineOf(campaignId);
    const down = this.gate.redis.dependency.breakerOpen || this.queue.dependency.breakerOpen;
    if (down || outline?.queued === false) return this.ledger.submit(claimUnits, campaignId, claim);
    return this.#tryGate(campaignId, claim, outline);
  }

  /** For a campaign that has changed. One that is not queued, and was not, needs nothing. */
  async notice(campaign: CampaignView): Promise<void> {
    const queued = campaign.kind === 'flash_sale' && campaign.intake === 'queued';
    if (queued || this.ledger.outlineOf(campaign.id)?.queued) await this.prepare(campaign.id);
  }

  /** Brings this process's idea of a campaign up to date, and fills its gate if it has one. */
  async prepare(campaignId: string): Promise<void> {
    const { ledger } = this;
    await ledger.submit(countAvailable, campaignId, undefined);
    if (ledger.outlineOf(campaignId)?.queued) await this.gate.recount(campaignId);
  }

  async #tryGate(campaignId: string, claim: Claim, known: Outline | undefined): Promise<IntakeOutcome> {
    const { ledger } = this;
    const prejudge = () => this.#prejudge(campaignId, claim);
    const plain = known !== undefined && isPlain(known, claim, ledger.now());
    const enterUnjudged = () => {
      const entrant = plain ? this.#entrantOf(campaignId, claim) : undefined;
      return entrant && this.#enter({ entrant, vouched: false });
    };

    // A key may have won without this gate's knowledge, so the ledger is asked first for as long as it answers.
    const verdict =
      claim.idempotencyKey === null
        ? ((await enterUnjudged()) ?? (await prejudge()))
        : await prejudge().catch(async (error) => {
            const outcome = classifyFailure(error) && (await enterUnjudged());
            if (!outcome) throw error;
            return outcome;
          });
    if (verdict !== 'would win') return verdict;
    const entrant = this.#entrantOf(campaignId, claim);
    if (!entrant) return ledger.submit(claimUnits, campaignId, claim);
    const outcome = await this.#enter({ entrant, vouched: true });
    if (outcome) return outcome;

    // What is left is set aside for others, who may have got it by now.
    const hopeless = looksHopeless(ledger.outlineOf(campaignId), claim, ledger.now());
    const lastVerdict = hopeless ? await prejudge() : verdict;
    return lastVerdict === 'would win' ? busy : lastVerdict;
  }

  /** The ledger knows nothing of tickets in flight. A retry must not hear that it lost while its ticket may yet win. */
  async #prejudge(campaignId: string, claim: Claim): Promise<IntakeOutcome | 'would win'> {
    const { ledger } = this;
    const { findForCrowd: find, tickets } = ledger;
    const verdict = await this.#judge(campaignId, claim);
    if (!(verdict instanceof Refusal) || !ledger.outlineOf(campaignId)?.queued) return verdict;
    if (claim.idempotencyKey === null && verdict.code === 'limit_reached') return verdict;
    const last = await this.gate.lastTicketOf(campaignId, claim);
    const ticket = last && tickets.read(last.id);
    if (!ticket || ledger.now() >= deadlineOf(ticket)) return verdict;
    const row = await find.order(ticket.id);
    // It may have won since the ledger was asked.
    if (row) return row.state === 'refused' ? verdict : this.#judge(campaignId, claim);
    if (claim.idempotencyKey === null) return busy;
    return last.fingerprint === claim.fingerprint ? { order: ticketView(ticket), replayed: true } : keyReused;
  }

  async #judge(campaignId: string, claim: Claim): Promise<ClaimOutcome | 'would win'> {
    const judged = await this.ledger.submit(prejudgeClaim, campaignId, claim);
    return judged instanceof Refusal ? judged : judged.type === 'would_win' ? 'would win' : judged.outcome;
  }

  #entrantOf(campaignId: string, claim: Claim): Entrant | undefined {
    const { ledger } = this;
    const { tickets } = ledger;
    const outline = ledger.outlineOf(campaignId);
    const gateSku = claim.request.sku ?? outline?.onlySku;
    if (!outline?.queued || gateSku === undefined) return undefined;
    const ticket = tickets.issue(campaignId, claim.buyerId, ledger.now());
    return ticket && Object.assign({ ticket, gateSku }, claim);
  }

  /** Gives nothing if the gate turns the claim away. */
  async #enter(knock: Knock): Promise<IntakeOutcome | undefined> {
    const { entrant } = knock;
    const { ticket } = entrant;
    try {
      const verdict = await this.gate.knock(knock);
      if (verdict === 'turned away') return undefined;
      // Not awaited here: its failures are not this ticket's, which was never in flight.
      if (verdict !== 'admitted') return this.#repeat(knock, verdict);
      await this.#messages.submit(entrant);
      if (entrant.idempotencyKey !== null) this.#published.set(ticket.id, true);
      return { order: ticketView(ticket), replayed: false };
    } catch (error) {
      try {
        // The message may arrive all the same. Under one id, only the first of the two counts.
        if (error instanceof DependencyDown) {
          const outcome = await this.ledger.submit(redeemTicket, ticket.campaignId, entrant);
          return outcome instanceof Refusal
            ? new TicketRefusal(outcome.code, outcome.detail, outcome.particulars)
            : outcome;
        }
        if (error instanceof QueueFull) return busy;
        throw error;
      } finally {
        void this.gate.settle([ticket]);
      }
    }
  }

  /** For a claim whose key has had a ticket before. */
  async #repeat(knock: Knock, twin: Twin): Promise<IntakeOutcome | undefined> {
    const { ledger } = this;
    const { findForCrowd: find, tickets } = ledger;
    const { entrant } = knock;
    const ticket = tickets.read(twin.id) as Ticket;
    const row = await find.order(ticket.id);
    // It has won since the ledger was asked, and the rules will find it.
    if (row && row.state !== 'refused') return ledger.submit(claimUnits, ticket.campaignId, entrant);
    if (row || ledger.now() >= deadlineOf(ticket)) {
      await this.gate.settle([ticket]);
      return this.#enter({ ...knock, spentId: ticket.id });
    }
    if (twin.fingerprint !== entrant.fingerprint) return keyReused;
    if (this.#published.has(ticket.id)) return { order: ticketView(ticket), replayed: true };

    // The process that issued it may have died before the queue had it.
    const outcome = await this.#enter({ ...knock, entrant: { ...entrant, ticket } });
    return outcome instanceof Refusal ? outcome : outcome && { ...outcome, replayed: true };
  }
}
