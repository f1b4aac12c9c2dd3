import type { Ledger } from '../../ledger/ledger.js';
import type { CampaignView } from '../../protocol/campaigns.js';
import type { TicketView } from '../../protocol/orders.js';
import { busy } from '../../protocol/problems.js';
import type { Outline } from '../../rules/campaigns/outline.js';
import type { Claim } from '../../rules/claims/claim.js';
import { type ClaimOutcome, claimUnits, looksHopeless } from '../../rules/claims/claim-units.js';
import { countAvailable, prejudgeClaim, redeemTicket } from '../../rules/claims/queued-claims.js';
import { type Ticket, ticketView } from '../../rules/orders/ticket.js';
import { Batcher } from '../../toolkit/batcher.js';
import { DependencyDown } from '../../toolkit/dependency.js';
import { type Queue, QueueFull } from '../../toolkit/queue/queue.js';
import type { Entrant, Gate } from './gate.js';

export type IntakeOutcome = ClaimOutcome | { order: TicketView; replayed: boolean };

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
      await this.queue.publish(JSON.stringify(jobs.map(({ input }) => input)));
      for (const job of jobs) job.resolve();
    },
  });

  constructor(
    readonly ledger: Ledger,
    readonly gate: Gate,
    readonly queue: Queue,
  ) {}

  claim(campaignId: string, claim: Claim): Promise<IntakeOutcome> {
    const outline = this.ledger.store.outlines.get(campaignId);
    const down = this.gate.redis.dependency.breakerOpen || this.queue.dependency.breakerOpen;
    if (down || outline?.queued === false) return this.ledger.lanes.submit(claimUnits, campaignId, claim);
    return this.#tryGate(campaignId, claim, outline);
  }

  /** For a campaign that has changed. One that is not queued, and was not, needs nothing. */
  async notice(campaign: CampaignView): Promise<void> {
    const queued = campaign.kind === 'flash_sale' && campaign.intake === 'queued';
    if (queued || this.ledger.store.outlines.peek(campaign.id)?.queued) await this.prepare(campaign.id);
  }

  /** Brings this process's idea of a campaign up to date, and fills its gate if it has one. */
  async prepare(campaignId: string): Promise<void> {
    const { lanes, store } = this.ledger;
    await lanes.submit(countAvailable, campaignId, undefined);
    if (store.outlines.peek(campaignId)?.queued) await this.gate.recount(campaignId);
  }

  async #tryGate(campaignId: string, claim: Claim, known: Outline | undefined): Promise<IntakeOutcome> {
    const { lanes, store } = this.ledger;
    const prejudge = () => lanes.submit(prejudgeClaim, campaignId, claim);
    const unjudged = known && isPlain(known, claim, store.database.now()) && this.#entrantOf(campaignId, claim);
    const admitted = unjudged && (await this.#enter(unjudged, false));
    if (admitted) return admitted;

    const verdict = await prejudge();
    if (verdict !== 'would win') return verdict;
    const entrant = this.#entrantOf(campaignId, claim);
    if (!entrant) return lanes.submit(claimUnits, campaignId, claim);
    const outcome = await this.#enter(entrant, true);
    if (outcome) return outcome;

    // What is left is set aside for others, who may have got it by now.
    const hopeless = looksHopeless(store.outlines.peek(campaignId), claim, store.database.now());
    const lastVerdict = hopeless ? await prejudge() : verdict;
    return lastVerdict === 'would win' ? busy : lastVerdict;
  }

  #entrantOf(campaignId: string, claim: Claim): Entrant | undefined {
    const { store, tickets } = this.ledger;
    const outline = store.outlines.peek(campaignId);
    const gateSku = claim.request.sku ?? outline?.onlySku;
    if (!outline?.queued || gateSku === undefined) return undefined;
    const ticket = tickets.issue(campaignId, claim.buyerId, store.database.now());
    return ticket && { ...claim, ticket, gateSku };
  }

  /** Gives nothing if the gate turns the claim away. */
  async #enter(entrant: Entrant, vouched: boolean): Promise<IntakeOutcome | undefined> {
    const { gate } = this;
    const { ticket } = entrant;
    try {
      let id = await gate.knock(entrant, vouched);
      if (!id && vouched) {
        // The ledger has units that the gate does not know of, or else they are in flight.
        await gate.recount(ticket.campaignId);
        id = await gate.knock(entrant, true);
      }
      if (!id) return undefined;
      if (id !== ticket.id) return { order: ticketView(this.ledger.tickets.read(id) as Ticket), replayed: true };
      await this.#messages.submit(entrant);
      return { order: ticketView(ticket), replayed: false };
    } catch (error) {
      try {
        // The message may arrive all the same. Under one id, only the first of the two counts.
        if (error instanceof DependencyDown)
          return await this.ledger.lanes.submit(redeemTicket, ticket.campaignId, entrant);
        if (error instanceof QueueFull) return busy;
        throw error;
      } finally {
        void gate.settle([entrant]);
      }
    }
  }
}
