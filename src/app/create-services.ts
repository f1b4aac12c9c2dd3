import { Gate } from '../admission/queued/gate.js';
import { QueuedIntake } from '../admission/queued/queued-intake.js';
import { Audiences } from '../audiences/audiences.js';
import { createIsMember, prepareSelectMembers } from '../audiences/membership.js';
import type { Database } from '../database/database.js';
import type { Derive } from '../database/salt.js';
import type { Services } from '../http/services.js';
import { CampaignWatch } from '../ledger/events/campaign-watch.js';
import { Ledger } from '../ledger/ledger.js';
import { Nodes } from '../nodes/nodes.js';
import { LiveSettings } from '../settings/live-settings.js';
import { Storefront } from '../storefront/storefront.js';
import type { Servers } from './servers.js';

export async function createServices(database: Database, derive: Derive, { redis, bus }: Servers): Promise<Services> {
  const ledger = new Ledger(database, prepareSelectMembers(database.dialect), derive, bus);
  const settings = new LiveSettings(database);
  await settings.refresh();
  const watch = new CampaignWatch(ledger.feed, await ledger.feed.end());
  return {
    ledger,
    settings,
    watch,
    audiences: new Audiences(database),
    isMember: createIsMember(database),
    storefront: new Storefront(ledger, watch, redis && { redis: redis.connection, locks: redis.locks }),
    intake: redis && new QueuedIntake(ledger, new Gate(redis.connection, ledger, settings), redis.queue),
    nodes: new Nodes(database),
  };
}
