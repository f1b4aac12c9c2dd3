import type { Client } from './client.js';

/** Follows the feed from its beginning. Tests that run at once can share it, as each looks at its own campaign. */
export class EventFeed {
  readonly #events = [];
  #cursor = {};
  #reading = Promise.resolve();

  constructor(readonly shop: Client) {}

  async all() {
    const readOn = () => this.#readToEnd();
    this.#reading = this.#reading.then(readOn, readOn);
    await this.#reading;
    return [...this.#events];
  }

  async of({ id }) {
    return (await this.all()).filter(({ data }) => (data.campaignId ?? data.id) === id);
  }

  async typesOf(campaign) {
    return (await this.of(campaign)).map(({ type }) => type);
  }

  /** The types of the campaign's events that `act` adds. */
  async causedBy(campaign, act: () => Promise<unknown>) {
    const before = await this.of(campaign);
    await act();
    return (await this.typesOf(campaign)).slice(before.length);
  }

  async #readToEnd(): Promise<void> {
    const { data, next } = await this.shop.read('/v1/events', { limit: 1000, ...this.#cursor });
    this.#events.push(...data);
    this.#cursor = { after: next };
    if (data.length > 0) await this.#readToEnd();
  }
}
