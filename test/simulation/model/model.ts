import type { Command } from '../command.js';
import { passTime } from './changes.js';
import { claim, type Drawn, quote, redeem } from './claims.js';
import { planCampaign } from './create-campaign.js';
import { actOnOrder, completeRefund } from './orders.js';
import type { Campaign, World } from './records.js';
import { addItem, changeStock, editCampaign, editItem, voidCampaign } from './revisions.js';
import { campaignView, passingView, refused } from './views.js';

/** The API's contract, one command at a time and in memory. This folder takes only wire types from the product. */
export class Model implements World {
  readonly campaigns = new Map<string, Campaign>();
  readonly audiences = new Map<string, ReadonlySet<string>>();
  /** Those that the feed has yet to be compared with. */
  readonly events: { type: string; data: object }[] = [];
  readonly #creations = new Map<string, { body: string; campaign: Campaign }>();

  constructor(public now: number) {}

  announce(type: string, data: object): void {
    this.events.push({ type, data });
  }

  moveClock(now: number): void {
    this.now = now;
    for (const campaign of this.campaigns.values()) passTime(campaign);
  }

  /** Gives the code of the refusal, if there is one. */
  deleteAudience(id: string): string | undefined {
    const inUse = [...this.campaigns.values()].some(({ ended, settings }) => !ended && settings.audience?.id === id);
    if (inUse) return 'wrong_state';
    return this.audiences.delete(id) ? undefined : 'not_found';
  }

  /** Gives what the answer must be. Of the ledger's own `answer`, it uses only new ids and the size of a new share. */
  apply(command: Command, answer: unknown): unknown {
    if (command.type === 'create') return this.#create(command, answer as { campaign?: { id: string } });
    const campaign = this.campaigns.get(command.campaignId);
    if (!campaign) return refused({ code: 'not_found' });
    switch (command.type) {
      case 'edit':
        return editCampaign(campaign, command);
      case 'addItem':
        return addItem(campaign, command);
      case 'editItem':
        return editItem(campaign, command);
      case 'changeStock':
        return changeStock(campaign, command);
      case 'void':
        return voidCampaign(campaign, command);
      case 'claim':
        return claim(campaign, command.attempt, answer as Drawn);
      case 'bulk':
        return command.attempts.map((attempt, place) => claim(campaign, attempt, (answer as Drawn[])[place]));
      case 'quote':
        return quote(campaign, command.attempt);
      case 'redeem':
        return redeem(campaign, command);
      case 'complete':
        return completeRefund(campaign, command);
      default:
        return actOnOrder(campaign, command);
    }
  }

  #create({ request, key }: Command<'create'>, drawn: { campaign?: { id: string } }): object {
    const body = JSON.stringify(request);
    const earlier = key === null ? undefined : this.#creations.get(key);
    if (earlier?.body === body) return { campaign: passingView(earlier.campaign), replayed: true };
    if (earlier) return refused({ code: 'key_reused' });

    const id = request.id ?? drawn.campaign?.id ?? 'a new campaign';
    if (this.campaigns.has(id)) return refused({ code: 'already_exists' });
    const campaign = planCampaign(this, id, request);
    if (!campaign) return refused({ code: 'invalid_request' });
    this.campaigns.set(id, campaign);
    if (key !== null) this.#creations.set(key, { body, campaign });
    this.announce('campaign.created', campaignView(campaign));
    return { campaign: campaignView(campaign), replayed: false };
  }
}
