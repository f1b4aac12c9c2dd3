import type { Random } from '../../support/random.js';
import type { Command, Ticket } from '../command.js';
import type { Model } from '../model/model.js';
import type { Campaign } from '../model/records.js';
import { create, largestTeam, revise } from './campaign-commands.js';
import { attempt, comeBack, completeRefund, onOrder, payLate } from './order-commands.js';

/**
 * With more, a batch would release only ten overdue holds of each campaign before it judges claims. That is allowed,
 * but the model releases them all. Sweeps have no such bound, so they do meet those slices.
 */
const campaignsPerWave = 40 / largestTeam;

const busyCampaigns = 4;

const isWorthClaiming = ({ ended, packet, orders }: Campaign): boolean =>
  !ended && orders.length < (packet?.shares ?? 100);

/** Makes up commands that suit the model's state, and delivers them like a bad network: late, twice and out of order. */
export class Traffic {
  readonly #underWay: { command: Command; dueInWave: number }[] = [];
  readonly #tickets: Ticket[] = [];
  #waves = 0;
  #creations = 0;

  constructor(
    readonly random: Random,
    readonly model: Model,
    readonly issueTicket: (campaignId: string, buyerId: string) => Ticket,
  ) {}

  /** Commands that arrive together. */
  nextWave(): Command[] {
    const { random } = this;
    const campaigns = [...this.model.campaigns.values()];
    const running = campaigns.filter(isWorthClaiming).slice(-busyCampaigns);
    const hot = random.percent(30) ? random.pickRecent(running) : undefined;
    for (let left = random.between(1, random.pick([2, 5, 5, 12, 12, 30, 30, 150])); left > 0; left--) {
      const command = this.#makeUp(campaigns, running, hot);
      do {
        const delay = random.percent(75) ? 0 : random.between(1, random.pick([2, 6, 40]));
        this.#underWay.splice(random.between(0, this.#underWay.length), 0, { command, dueInWave: this.#waves + delay });
      } while (random.percent(20));
    }

    const wave: Command[] = [];
    const reached = new Set<string>();
    for (const entry of this.#underWay.splice(0)) {
      const { campaignId } = entry.command;
      if (entry.dueInWave <= this.#waves && (reached.has(campaignId) || reached.size < campaignsPerWave)) {
        reached.add(campaignId);
        wave.push(entry.command);
      } else this.#underWay.push(entry);
    }
    this.#waves++;
    return wave;
  }

  /** Often the very millisecond of a deadline, or the one before or after it. */
  nextTime(): number {
    const { random, model } = this;
    const step = random.weighted({ none: 8, short: 8, long: 1, toDeadline: 4 });
    if (step !== 'toDeadline') return model.now + random.between(0, { none: 0, short: 500, long: 15_000 }[step]);
    const deadlines = [...model.campaigns.values()]
      .flatMap(({ settings, orders, teams }) => [
        settings.startsAt,
        settings.endsAt,
        ...teams.map(({ expiresAt }) => expiresAt),
        ...orders.map(({ state, releasedAt = 0 }) => (state === 'held' ? releasedAt : 0)),
      ])
      .concat(this.#tickets.map(({ issuedAt }) => issuedAt + 60_000))
      .filter((deadline) => deadline > model.now)
      .sort((one, other) => one - other);
    const deadline = Math.min(deadlines[random.between(0, 2)] ?? Infinity, model.now + 20_000);
    return deadline + random.pick([-1, 0, 0, 1]);
  }

  #makeUp(campaigns: Campaign[], running: Campaign[], hot: Campaign | undefined): Command {
    const { random, model } = this;
    if (campaigns.length === 0 || random.percent(running.length < busyCampaigns ? 2 : 0.5)) {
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
    const type = random.weighted({ claim: 36, bulk: 2, quote: 4, redeem, onAnOrder, complete: 3, revise: 8 });
    switch (type) {
      case 'claim':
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
      case 'onAnOrder':
        return onOrder(random, campaign, tickets);
      case 'complete':
        return completeRefund(random, campaign);
      case 'revise':
        return revise(random, campaign);
    }
  }
}
