/**
 * The model keeps no counters, and acts on a deadline at once. Where several refusals apply and the contract does not rank
 * them, it allows any.
 *
 * The commands of a burst are concurrent, so it takes them in the order in which the ledger judged them. From the ledger it
 * also takes new ids, aliases, each packet's share and each draw's seed. It checks the share against its bounds and the seed
 * against its hash, and ranks the entries itself. And it is told when the ledger looks at a campaign. At a sweep it serves
 * every line, so a unit that the ledger leaves idle shows as a win that is missing.
 *
 * The model and the ledger could share a mistake. So three promises are checked apart from the model's own rules:
 * open teams can fill (`seats.ts`), a charge is kept or refunded (`refunds.ts`), and no unit idles (`serve.ts`).
 */
import assert from 'node:assert/strict';
import type { Command } from '../command.js';
import { followSchedule, passTime } from './changes.js';
import { claim, type Drawn, quote, redeem } from './claims.js';
import { type DrawnIds, planCampaign } from './create-campaign.js';
import { closeIfDue, givePublicValue } from './draw.js';
import { enter, withdraw } from './entries.js';
import { eraseRecords, standsInTheWay } from './erasure.js';
import { addItem, changeStock, deleteItem, editItems, setStock } from './items.js';
import { areLinesClosing, closeLines, isWaiting, judgeAgain } from './line.js';
import { actOnOrder, cancel, completeRefund, formNow } from './orders.js';
import { audiencesOf, type Campaign, sum, type World } from './records.js';
import { againstDeletion, editCampaign, voidCampaign } from './revisions.js';
import { seatsWithoutUnit } from './seats.js';
import { serveLines } from './serve.js';
import { type Stocktaking, takeStock, tellOfStock, tellOfUnowedStock } from './stock-news.js';
import { applying, campaignView, passingView, refused } from './views.js';
import { presentWave } from './waves.js';

/** How many seats the command may leave without a unit. Among waves, a joiner may take the one that a newer team needs. */
function seatsAtStake({ waves }: Campaign, command: Command): number {
  if (command.type === 'refund') return Number(!command.restock);
  if (waves.length === 0) return 0;
  const attempts = command.type === 'bulk' ? command.attempts : command.type === 'claim' ? [command.attempt] : [];
  return command.type === 'pay' ? 1 : attempts.filter(({ request }) => request.teamId != null).length;
}

/** The API's contract, one command at a time and in memory. This folder takes only wire types from the product. */
export class Model implements World {
  readonly campaigns = new Map<string, Campaign>();
  readonly audiences = new Map<string, ReadonlySet<string>>();
  readonly blocked = new Set<string>();
  servesLines = true;
  /** Those that the feed has yet to be compared with. */
  readonly events: { type: string; data: object }[] = [];
  readonly #creations = new Map<string, { body: string; campaign: Campaign }>();
  /** The stock of each campaign as it was last told, while there may be news of it. */
  readonly #untold = new Map<Campaign, Stocktaking>();
  /** The keys of campaigns whose deletion may not have been answered yet. */
  readonly #keysBeingFreed = new Set<string | null>();
  /** When each id was last deleted. */
  readonly #deletedAt = new Map<string, number>();

  constructor(
    public now: number,
    readonly note: (corner: string) => void,
    readonly orderWonBy: (entryId: string) => string | undefined,
  ) {}

  announce(type: string, data: object): void {
    this.events.push({ type, data });
  }

  /** Call it when every command has been answered. */
  moveClock(now: number): void {
    this.now = now;
    this.#keysBeingFreed.clear();
    for (const campaign of this.campaigns.values()) {
      if (!campaign.ended) this.#rememberStock(campaign);
      passTime(campaign);
    }
  }

  /**
   * The ledger looks at one campaign, or sweeps them all. Only now does it serve the lines, and tell of units that the
   * clock has freed, so it does neither if the campaign has ended meanwhile.
   */
  beSeen(campaignId?: string, isJustDrawn = false): void {
    const seen = campaignId === undefined ? this.campaigns.values() : applying(this.campaigns.get(campaignId));
    for (const campaign of seen) {
      closeIfDue(campaign);
      if (areLinesClosing(campaign)) closeLines(campaign);
      if (campaign.entries.some(isWaiting)) {
        this.#rememberStock(campaign);
        serveLines(campaign, isJustDrawn);
      }
      const before = this.#untold.get(campaign);
      if (before) tellOfStock(campaign, before, false);
      this.#untold.delete(campaign);
    }
  }

  #rememberStock(campaign: Campaign): void {
    if (!this.#untold.has(campaign)) this.#untold.set(campaign, takeStock(campaign));
  }

  replaceAudience(id: string, members: string[]): void {
    this.audiences.set(id, new Set(members));
    for (const campaign of this.campaigns.values()) if (presentWave(campaign)?.audienceId === id) judgeAgain(campaign);
  }

  /** Gives the code of the refusal, if there is one. */
  deleteAudience(id: string): string | undefined {
    const inUse = [...this.campaigns.values()].some(
      (campaign) => !campaign.ended && audiencesOf(campaign).includes(id),
    );
    if (inUse) return 'wrong_state';
    return this.audiences.delete(id) ? undefined : 'not_found';
  }

  /** Gives the ids of the orders. */
  cancelHolds(buyerId: string): string[] {
    return [...this.campaigns.values()].flatMap((campaign) => {
      const holds = campaign.orders.filter((order) => order.buyerId === buyerId && order.state === 'held');
      // Each is a command of its own, in the order of the ids.
      for (const order of holds.sort((one, other) => (one.id < other.id ? -1 : 1)))
        this.#tellingOfStock(campaign, () => cancel(campaign, order));
      this.beSeen(campaign.id);
      return holds.map(({ id }) => id);
    });
  }

  /** Gives what the answer must be. The alias is the one that the ledger chose. */
  erase(buyerId: string, alias: string): object {
    const campaigns = [...this.campaigns.values()];
    const campaignIds = campaigns.filter((campaign) => standsInTheWay(campaign, buyerId)).map(({ id }) => id);
    if (campaignIds.length > 0)
      return refused({ code: 'wrong_state', state: 'in_use', campaignIds: campaignIds.sort().slice(0, 20) });
    this.blocked.delete(buyerId);
    for (const [id, members] of this.audiences)
      if (members.has(buyerId))
        this.replaceAudience(
          id,
          [...members].filter((member) => member !== buyerId),
        );
    return { orders: sum(campaigns.map((campaign) => eraseRecords(campaign, buyerId, alias))) };
  }

  /** Gives what the answer must be. Of the ledger's own `answer`, it uses only new ids and the size of a new share. */
  apply(command: Command, answer: unknown, reachesCampaign: boolean): unknown {
    if (command.type === 'create') return this.#create(command, answer as object);
    const campaign = this.campaigns.get(command.campaignId);
    if (!campaign) return refused({ code: 'not_found' });
    // One that is refused on the way, as for another's order, brings no news of stock.
    if (!reachesCampaign) return this.#act(campaign, command, answer);
    const mostSeats = seatsWithoutUnit(campaign) + seatsAtStake(campaign, command);
    const expected = this.#tellingOfStock(campaign, () => this.#act(campaign, command, answer));
    assert(seatsWithoutUnit(campaign) <= mostSeats, `After ${JSON.stringify(command)} a team can no longer fill`);
    return expected;
  }

  #tellingOfStock(campaign: Campaign, act: () => unknown): unknown {
    const before = campaign.draft ? undefined : (this.#untold.get(campaign) ?? takeStock(campaign));
    const outcome = act();
    const untold = before && tellOfUnowedStock(campaign, before);
    if (untold) this.#untold.set(campaign, untold);
    else this.#untold.delete(campaign);
    return outcome;
  }

  #act(campaign: Campaign, command: Exclude<Command, Command<'create'>>, answer: unknown): unknown {
    switch (command.type) {
      case 'edit':
        return editCampaign(campaign, command, answer as DrawnIds);
      case 'addItem':
        return addItem(campaign, command);
      case 'editItem':
      case 'editItems':
        return editItems(campaign, command);
      case 'deleteItem':
        return deleteItem(campaign, command);
      case 'changeStock':
        return changeStock(campaign, command);
      case 'setStock':
        return setStock(campaign, command);
      case 'void':
        return voidCampaign(campaign, command);
      case 'delete':
        return this.#delete(campaign, command);
      case 'claim':
        return claim(campaign, command.attempt, answer as Drawn);
      case 'bulk':
        return command.attempts.map((attempt, place) => claim(campaign, attempt, (answer as Drawn[])[place]));
      case 'quote':
        return quote(campaign, command.attempt);
      case 'enter':
        return enter(campaign, command.attempt, answer as object);
      case 'withdraw':
        return withdraw(campaign, command);
      case 'publicValue':
        return givePublicValue(campaign, command);
      case 'redeem':
        return redeem(campaign, command, answer as Drawn);
      case 'form':
        return formNow(campaign, command);
      case 'complete':
        return completeRefund(campaign, command);
      default:
        return actOnOrder(campaign, command);
    }
  }

  #create({ request, key }: Command<'create'>, answer: { campaign?: DrawnIds; refusal?: { code: string } }): object {
    const body = JSON.stringify(request);
    const earlier = key === null ? undefined : this.#creations.get(key);
    if (earlier?.body === body) return { campaign: passingView(earlier.campaign), replayed: true };
    // A key is free for sure only once its campaign's deletion has been answered.
    const cameTooSoon = this.#keysBeingFreed.has(key) && answer.refusal?.code === 'key_reused';
    if (earlier || cameTooSoon) return refused({ code: 'key_reused' });

    const id = request.id ?? answer.campaign?.id ?? 'a new campaign';
    if (this.campaigns.has(id)) return refused({ code: 'already_exists' });
    // It waits out one deletion of its id, and is told to come again if it meets another.
    if (this.#deletedAt.get(id) === this.now && answer.refusal?.code === 'busy') return answer;
    const campaign = planCampaign(this, id, request, answer.campaign);
    if (!campaign) return refused({ code: 'invalid_request' });
    this.campaigns.set(id, campaign);
    if (key !== null) this.#creations.set(key, { body, campaign });
    if (this.#deletedAt.has(id)) this.note('an id that is used again');
    this.announce('campaign.created', campaignView(campaign));
    followSchedule(campaign);
    return { campaign: campaignView(campaign), replayed: false };
  }

  #delete(campaign: Campaign, command: Command<'delete'>): object | undefined {
    const reasons = againstDeletion(campaign, command);
    if (reasons.length > 0) return refused(...reasons);
    if (campaign.orders.length > 0) this.note('a deletion with orders');
    this.announce('campaign.deleted', campaignView(campaign));
    this.campaigns.delete(campaign.id);
    this.#deletedAt.set(campaign.id, this.now);
    for (const [key, creation] of this.#creations) {
      if (creation.campaign !== campaign) continue;
      this.#creations.delete(key);
      this.#keysBeingFreed.add(key);
    }
    return undefined;
  }
}
