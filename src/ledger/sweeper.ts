import type { Database } from '../database/database.js';
import { selectText } from '../database/table.js';
import { campaigns } from '../rules/campaigns/campaign.js';
import { sweep } from '../rules/catch-up.js';
import type { Lanes } from './batches/lanes.js';

const campaignsAtOnce = 1000;

/** Gives a batch to each campaign that has a deadline behind it. Any number of processes may sweep at once. */
export class Sweeper {
  readonly #underWay = new Map<string, Promise<void>>();
  #stopped = false;

  constructor(
    private readonly database: Database,
    private readonly lanes: Pick<Lanes, 'submit'>,
  ) {}

  /** Starts on the campaigns that are due. It does not wait for them, so that a stuck one delays no other. */
  async startDue(onError: (error: unknown) => void): Promise<void> {
    const { database } = this;
    // As a subquery the clock is read once, and so can bound the index.
    const due = `SELECT id FROM ${campaigns.name} WHERE due_at <= (SELECT ${database.dialect.clock}) ORDER BY due_at LIMIT ${campaignsAtOnce}`;
    for (const id of await database.query('snapshot', selectText(due))) {
      if (this.#underWay.has(id)) continue;
      this.#underWay.set(
        id,
        this.finish(id)
          .catch(onError)
          .finally(() => this.#underWay.delete(id)),
      );
    }
  }

  /** Resolves once nothing of the campaign is overdue. */
  async finish(campaignId: string): Promise<void> {
    while (!this.#stopped && (await this.lanes.submit(sweep, campaignId, undefined)) === true);
  }

  async stop(): Promise<void> {
    this.#stopped = true;
    await Promise.all(this.#underWay.values());
  }
}
