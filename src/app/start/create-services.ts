import { Challenges } from '../../admission/captcha/challenges.js';
import { Entrance } from '../../admission/entrance.js';
import { Passes } from '../../admission/passes.js';
import { Gate } from '../../admission/queued/gate.js';
import { QueuedIntake } from '../../admission/queued/queued-intake.js';
import { RateLimits } from '../../admission/rate-limits.js';
import { WaitingRooms } from '../../admission/waiting-room/waiting-rooms.js';
import { Audiences } from '../../audiences/audiences.js';
import { createIsMember, prepareSelectMembers } from '../../audiences/membership.js';
import type { Database } from '../../database/database.js';
import type { Derive } from '../../database/salt.js';
import type { Services } from '../../http/services.js';
import { createTeamQueries } from '../../kinds/group-buy/team-queries.js';
import { kinds } from '../../kinds/kinds.js';
import { CampaignWatch } from '../../ledger/events/campaign-watch.js';
import { Ledger } from '../../ledger/ledger.js';
import { Nodes } from '../../nodes/nodes.js';
import { FailedDeliveries } from '../../notifications/failed-deliveries.js';
import { LiveUpdates } from '../../notifications/live/live-updates.js';
import { Subscriptions } from '../../notifications/subscriptions.js';
import { createAccessControl } from '../../operators/access-control.js';
import { LiveSettings } from '../../settings/live-settings.js';
import { ClaimCounter } from '../../stats/claim-counter.js';
import { CountSums } from '../../stats/count-sums.js';
import { Storefront } from '../../storefront/storefront.js';
import { Signer } from '../../toolkit/signer.js';
import type { FailureOf } from '../monitoring/logging.js';
import type { Servers } from './servers.js';

export async function createServices(
  database: Database,
  derive: Derive,
  { redis, amqp, bus, limiter }: Servers,
  failureOf: FailureOf,
): Promise<Services> {
  const ledger = new Ledger(database, kinds, prepareSelectMembers(database.dialect), derive, bus);
  const settings = new LiveSettings(database);
  const access = createAccessControl(database, derive);
  await Promise.all([settings.refresh(), access.keys.refresh()]);
  const watch = new CampaignWatch(ledger.feed, await ledger.feed.end());
  const isMember = createIsMember(database);
  const passes = new Passes(new Signer(derive('passes')));
  const challenges = new Challenges(database, new Signer(derive('challenges')));
  const entrance = new Entrance(ledger, settings, passes, challenges, new WaitingRooms(database));
  const placesOf = entrance.places.bind(entrance);
  const teams = createTeamQueries(database);
  return {
    access,
    entrance,
    claimCounter: new ClaimCounter(ledger),
    countSums: new CountSums(database),
    rateLimits: new RateLimits(limiter, settings),
    ledger,
    settings,
    watch,
    audiences: new Audiences(database),
    isMember,
    storefront: new Storefront(ledger, watch, redis && { redis: redis.connection, locks: redis.locks }),
    intake: redis && new QueuedIntake(ledger, new Gate(redis.connection, ledger, settings), redis.queue),
    teams,
    nodes: new Nodes(database),
    subscriptions: new Subscriptions(database, ledger.feed, amqp !== undefined),
    failedDeliveries: new FailedDeliveries(database),
    live: new LiveUpdates({ ledger, isMember, placesOf, readTeam: teams.shownToCrowd }, failureOf('live')),
  };
}
