import { Follower } from '../../ledger/events/follower.js';
import { campaignIdOf, type Event } from '../../protocol/events.js';
import { type Repeating, repeat } from '../../toolkit/repeat.js';
import { Channel, type LiveSources } from './channel.js';
import type { Viewer } from './viewer.js';

/** Passes the feed on to those who watch campaigns on this process. It follows the feed only while somebody does. */
export class LiveUpdates {
  readonly #channels = new Map<string, Channel>();
  #following: Promise<Repeating[]> | undefined;

  constructor(
    readonly sources: LiveSources,
    readonly onError: (error: unknown) => void,
  ) {}

  /** Gives false if there is no such campaign for this viewer. Whatever comes of it, the caller must `leave`. */
  async join(campaignId: string, viewer: Viewer): Promise<boolean> {
    const channel = this.#channels.get(campaignId) ?? new Channel(campaignId, this.sources);
    this.#channels.set(campaignId, channel);
    channel.viewers.add(viewer);
    // The snapshot is read after the follower has its place, so nothing falls between the two.
    const following = this.#following ?? this.#follow();
    this.#following = following;
    await following.catch((error) => {
      if (this.#following === following) this.#following = undefined;
      throw error;
    });
    return channel.viewers.has(viewer) && channel.admit(viewer);
  }

  leave(campaignId: string, viewer: Viewer): void {
    const channel = this.#channels.get(campaignId);
    channel?.release(viewer);
    if (channel?.viewers.size === 0) this.#channels.delete(campaignId);
    if (this.#channels.size > 0) return;
    this.#following?.then((jobs) => jobs.map((job) => job.stop())).catch(() => {});
    this.#following = undefined;
  }

  async #follow(): Promise<Repeating[]> {
    const { feed } = this.sources.ledger;
    const position = await feed.end();
    const flushAll = async (): Promise<void> => {
      for (const channel of this.#channels.values()) channel.flush().catch(this.onError);
    };
    const take = (events: Event[]): void => {
      for (const event of events) this.#channels.get(campaignIdOf(event))?.take(event);
    };
    return [new Follower(feed, 'events', position, take).start(this.onError), repeat(50, flushAll, this.onError)];
  }
}
