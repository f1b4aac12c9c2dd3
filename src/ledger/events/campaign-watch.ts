import { EventEmitter } from 'node:events';
import type { CampaignView } from '../../protocol/campaigns.js';
import type { Event } from '../../protocol/events.js';
import { isAboutCampaign } from './event-batches.js';
import type { Feed } from './feed.js';
import { Follower } from './follower.js';

/** Tells of each event about a campaign: right after the commit if this process made it, and again from the feed. */
export class CampaignWatch extends EventEmitter<{ changed: [type: Event['type'], campaign: CampaignView] }> {
  readonly follower: Follower;

  constructor(feed: Feed, position: number) {
    super();
    const tell = (type: Event['type'], data: Event['data']): void => {
      if (isAboutCampaign(type)) this.emit('changed', type, data as CampaignView);
    };
    feed.ledger.on('committed', (events) => {
      for (const [type, data] of events) tell(type, data);
    });
    this.follower = new Follower(feed, 'campaigns', position, (events) => {
      for (const { type, data } of events) tell(type, data);
    });
  }
}
