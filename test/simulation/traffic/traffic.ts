import type { Random } from '../../support/random.js';
import type { Command, Ticket } from '../command.js';
import { isWaiting } from '../model/line.js';
import type { Model } from '../model/model.js';
import type { Campaign } from '../model/records.js';
import { applying } from '../model/views.js';
import { create, revise } from './campaign-commands.js';
import { givePublicValue, withdraw } from './entry-commands.js';
import { stragglersOf } from './leaving-buyers.js';
import {
  attempt,
  comeBack,
  completeRefund,
  formTeam,
  onOrder,
  payLate,
  returnOneByOne,
  windUp,
} from './order-commands.js';
import { largestTeam } from './terms.js';

/**
 * With more, a batch would release only ten overdue holds of each campaign before it judges claims. That is allowed,
 * but the model releases them all. Sweeps have no such bound, so they do meet those slices.
 */
const campaignsPerBurst = 40 / largestTeam;

const busyCampaigns = 4;

const isWorthClaiming = ({ ended, packet, orders }: Campaign): boolean =>
  !ended && orders.length < (packet?.shares ?? 100);

/** The model voids at once. The ledger may take several batches, and is not to be deleted meanwhile. */
const clash = (one: Command, other: Command): boolean =>
  one.campaignId === other.campaignId && ['void delete', 'delete void'].includes(`${one.type} ${other.type}`);

/** Makes up commands that suit the model's state, and delivers them like a bad network: late, twice and out of order. */
export class Traffic {
  readonly #underWay: { command: Command; dueInBurst: number }[] = [];
  readonly #tickets: Ticket[] = [];
  #bursts = 0;
  #creations = 0;

  constructor(
    readonly random: Random,
    readonly model: Model,
    readonly issueTicket: (campaignId: string, buyerId: string) => Ticket,
  ) {}

  /** Commands that arrive together. */
  nextBurst(): Command[] {
    const { random } = this;
    const campaigns = [...this.model.campaigns.values()];
    const running = campaigns.filter(isWorthClaiming).slice(-busyCampaigns);
    const hot = random.percent(30) ? random.pickRecent(running) : undefined;
    const length = random.between(1, random.pick([2, 5, 5, 12, 12, 30, 30, 150]));
    const commands = Array.from({ length }, () => this.#makeUp(campaigns, running, hot));
    const over = random.percent(8) ? random.pickRecent(campaigns.filter(({ ended }) => ended)) : undefined;
    if (over) commands.push(...windUp(over));
    if (running.length > 0 && random.percent(20))
      commands.push(...returnOneByOne(random, random.pick(running), this.#tickets));
    const lined = running.filter(({ entries }) => entries.some(isWaiting));
    if (lined.length > 0 && random.percent(30)) commands.push(...this.#rushLine(random.pick(lined)));
    for (const { type, campaignId } of commands.slice()) {
      // An id that Onrush has made comes back only with its key.
      if (type === 'delete' && campaignId.startsWith('campaign-') && random.percent(40))
        commands.push(create(random, this.model.now, ++this.#creations, campaignId));
    }
    this.#post(commands);

    const burst: Command[] = [];
    const reached = new Set<string>();
    for (const entry of this.#underWay.splice(0)) {
      const { campaignId } = entry.command;
      const fits = (reached.has(campaignId) || reached.size < campaignsPerBurst) && !this.#isTooSoon(entry.command);
      if (entry.dueInBurst <= this.#bursts && fits && !burst.some((other) => clash(other, entry.command))) {
        reached.add(campaignId);
        burst.push(entry.command);
      } else this.#underWay.push(entry);
    }
    this.#bursts++;
    return burst;
  }

  /** Call it just before the buyer is erased. */
  postStragglersOf(buyerId: string): void {
    this.#post(stragglersOf(this.random, buyerId, [...this.model.campaigns.values()], this.#tickets));
  }

  /** Often the very millisecond of a deadline, or the one before or after it. */
  nextTime(): number {
    const { random, model } = this;
    const step = random.weighted({ none: 8, short: 8, long: 1, toDeadline: 4 });
    if (step !== 'toDeadline') return model.now + random.between(0, { none: 0, short: 500, long: 15_000 }[step]);
    const deadlines = [...model.campaigns.values()]
      .flatMap(({ settings, waves, orders, teams }) => [
        settings.startsAt,
        settings.endsAt,
        settings.drawAt,
        ...waves.flatMap(({ startsAt, endsAt }) => [startsAt, endsAt]),
        ...teams.map(({ expiresAt }) => expiresAt),
        ...orders.map(({ state, releasedAt = 0 }) => (state === 'held' ? releasedAt : 0)),
      ])
      .concat(this.#tickets.map(({ issuedAt }) => issuedAt + 60_000))
      .filter((deadline) => deadline > model.now)
      .sort((one, other) => one - other);
    const deadline = Math.min(deadlines[random.between(0, 2)] ?? Infinity, model.now + 20_000);
    return deadline + random.pick([-1, 0, 0, 1]);
  }

  #post(commands: Command[]): void {
    const { random } = this;
    for (const command of commands) {
      do {
        const delay = random.percent(75) ? 0 : random.between(1, random.pick([2, 6, 40]));
        this.#underWay.splice(random.between(0, this.#underWay.length), 0, {
          command,
          dueInBurst: this.#bursts + delay,
        });
      } while (random.percent(20));
    }
  }

  /** No real clock stands still from a ticket's issue, past its campaign's deletion, to the next use of the id. */
  #isTooSoon({ type, campaignId }: Command): boolean {
    const isFresh = (ticket: Ticket): boolean => ticket.campaignId === campaignId && ticket.issuedAt === this.model.now;
    return type === 'create' && this.#tickets.some(isFresh);
  }

  /** Units come free, and late money and a claim reach for them in the same batch. */
  #rushLine(campaign: Campaign): Command[] {
    const { random } = this;
    const { id: campaignId, items } = campaign;
    const { sku } = random.pick(items);
    return [
      { type: 'changeStock', campaignId, sku, delta: random.between(1, 2), key: null, expectedVersion: undefined },
      { type: 'claim', campaignId, attempt: attempt(random, campaign, campaign) },
      ...applying(payLate(random, campaign, this.#tickets)),
    ];
  }

  #makeUp(campaigns: Campaign[], running: Campaign[], hot: Campaign | undefined): Command {
    const { random, model } = this;
    if (campaigns.length === 0 || random.percent(running.length < busyCampaigns ? 3 : 0.6)) {
      return create(random, model.now, ++this.#creations);
    }
    const among = running.length > 0 && random.percent(85) ? running : campaigns.slice(-3 * busyCampaigns);
    const campaign = hot ?? random.pick(among);
    const campaignId = campaign.id;
    const anAttempt = () => attempt(random, campaign, random.pick(among));
    const tickets = this.#tickets.filter((ticket) => ticket.campaignId === campaignId);
    const afterLapse = random.percent(25) && (payLate(random, campaign, tickets) ?? comeBack(random, campaign));
    if (afterLapse) return afterLapse;
    const redeem = campaign.kind === 'flash_sale' ? 10 : 0;
    const onAnOrder = campaign.orders.some(({ state }) => state === 'held')
      ? 55
      : Math.min(15, 1 + campaign.orders.length);
    const form = campaign.teams.length > 0 ? 2 : 0;
    const { draw, entries, settings } = campaign;
    const isClosed = draw !== undefined && model.now >= settings.drawAt;
    const ofLines = {
      enter: isClosed ? 8 : draw || settings.waitingList ? 60 : 1,
      withdraw: entries.length > 0 ? 4 : 0,
      publicValue: draw ? (isClosed && settings.publicSource && !draw.publicValue ? 15 : 1) : 0,
    };
    const claim = draw ? 2 : settings.waitingList ? 20 : 40;
    const weights = { claim, bulk: 2, quote: 4, redeem, onAnOrder, form, complete: 2, ...ofLines };
    const type = random.weighted({ ...weights, revise: campaign.draft ? 100 : 11 });
    switch (type) {
      case 'claim':
      case 'enter':
      case 'quote':
        // The next campaign may be on its way, or in the same batch.
        return {
          type,
          attempt: anAttempt(),
          campaignId: random.percent(1) ? `campaign-${this.#creations}` : campaignId,
        };
      case 'bulk':
        return { type, campaignId, attempts: Array.from({ length: random.between(0, 8) }, anAttempt) };
      case 'redeem': {
        const queued = anAttempt();
        const ticket = this.issueTicket(campaignId, queued.buyerId);
        this.#tickets.push(ticket);
        return { type, campaignId, ticket, attempt: queued, outOfTime: random.percent(3) };
      }
      case 'withdraw':
        return withdraw(random, campaign);
      case 'publicValue':
        return givePublicValue(random, campaign);
      case 'onAnOrder':
        return onOrder(random, campaign, tickets);
      case 'form':
        return formTeam(random, campaign, random.pick(among));
      case 'complete':
        return completeRefund(random, campaign);
      case 'revise':
        return revise(random, campaign);
    }
  }
}
