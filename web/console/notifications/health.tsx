import type { JSX } from 'preact';
import type { Subscription } from '../../../src/client/browser.js';
import { t } from '../../shared/language.js';
import { dateAndTime } from '../time-zones.js';
import { Badge } from '../ui/layout.js';
import { subscriptionStandings } from '../words/states.js';

/** Nothing fails while a broker is away or no process delivers. Events only wait. */
const behindAfterMs = 60_000;

/** The first that applies is the one that most needs to be known. */
function standingOf({ paused, health }: Subscription): keyof typeof subscriptionStandings {
  if (paused) return 'paused';
  if (health?.failingSince) return 'failing';
  if (health?.waitingSince && Date.now() - Date.parse(health.waitingSince) > behindAfterMs) return 'behind';
  if (health?.hasDeadDeliveries) return 'dead';
  if (health?.unknownCampaignIds.length) return 'misdirected';
  return health?.lastSuccessAt ? 'sending' : 'untried';
}

export function Health({ of: subscription }: { of: Subscription }): JSX.Element {
  const { failingSince, unknownCampaignIds: unknown = [] } = subscription.health ?? {};
  return (
    <>
      <Badge of={subscriptionStandings} state={standingOf(subscription)} />
      {failingSince && (
        <small class="faint">
          {t(`Failing since ${dateAndTime(failingSince)}`, `自 ${dateAndTime(failingSince)} 起失败`)}
        </small>
      )}
      {unknown.length > 0 && (
        <small class="faint">
          {t(`No campaign has the id ${unknown.join(', ')}`, `没有编号为 ${unknown.join('、')} 的活动`)}
        </small>
      )}
    </>
  );
}
