import { createIntakeWorker } from '../admission/queued/intake-worker.js';
import type { Services } from '../http/services.js';
import { pruneFeed } from '../ledger/events/prune-feed.js';
import { listOpeningSoon } from '../ledger/queries/campaign-queries.js';
import { dispatch } from '../notifications/dispatcher.js';
import { transportsOn } from '../notifications/transports.js';
import type { Role } from '../protocol/nodes.js';
import { repeatAlone } from '../toolkit/lock/repeat-alone.js';
import { Pace } from '../toolkit/pace/pace.js';
import { type Repeating, repeat } from '../toolkit/repeat.js';
import type { Servers } from './servers.js';

/** Gives the function that reports a failure of the named job. */
export type FailureOf = (job: string) => (error: unknown) => void;

const warmBeforeStartMs = 5000;

/** What every process that answers requests does for itself. */
function startApiJobs({ ledger, storefront, watch, intake, entrance }: Services, failureOf: FailureOf): Repeating[] {
  const warm = (id: string) => Promise.all([storefront.likelyCampaign(id), intake?.prepare(id)]);
  const warmOpenings = async () => Promise.all((await listOpeningSoon(ledger.store, warmBeforeStartMs)).map(warm));
  watch.on('changed', (_, campaign) => {
    intake?.notice(campaign).catch(failureOf('gate'));
    if (campaign.protection?.waitingRoom) entrance.reviewRoom(campaign.id).catch(failureOf('waiting room'));
  });
  return [
    watch.follower.start(failureOf('campaigns')),
    repeat(1000, (signal) => storefront.ids.fillIfNeeded(signal), failureOf('campaign ids')),
    repeat(500, warmOpenings, failureOf('openings')),
  ];
}

/** All but the queue's consumer are done by one process at a time. Nothing goes wrong if several do them. */
function startWorkerJobs(services: Services, { locks, amqp }: Servers, failureOf: FailureOf): Repeating[] {
  const { ledger, audiences, nodes, intake, entrance, subscriptions, failedDeliveries: failures } = services;
  const onError = failureOf('deliveries');
  const alone = (name: string, pauseMs: number, work: (signal: AbortSignal) => Promise<unknown>): Repeating =>
    repeatAlone(locks, name, pauseMs, work, failureOf(name));
  intake?.queue.consume(createIntakeWorker(intake.gate, new Pace(intake.gate.redis, 'intake'), failureOf('intake')));
  return [
    alone('sweep', 100, () => ledger.sweeper.startDue(failureOf('sweep'))),
    alone('deliveries', 500, async (signal) =>
      dispatch({ subscriptions, failures, transports: await transportsOn(amqp, failures, onError), onError }, signal),
    ),
    alone('tidy', 5000, async (signal) => {
      await ledger.feed.relay();
      await nodes.forgetDead();
      await failures.discardOld(signal);
      await pruneFeed(ledger.store.database, await subscriptions.lowestPosition(), signal);
      await entrance.challenges.forgetExpired(signal);
      await entrance.rooms.discardEnded(signal);
      await services.countSums.discardOld(signal);
      await services.access.tidy(signal);
      await services.rehearsals.removeAbandoned(signal);
      await audiences.lists.discardLoose(signal);
    }),
  ];
}

export function startJobs(role: Role, services: Services, servers: Servers, failureOf: FailureOf): Repeating[] {
  return [
    repeat(250, () => services.settings.refresh(), failureOf('settings')),
    repeat(250, services.access.keys.refresh, failureOf('keys')),
    repeat(250, async () => services.countSums.addUpSome(await services.claimCounter.flush()), failureOf('counts')),
    ...(role === 'worker' ? [] : startApiJobs(services, failureOf)),
    ...(role === 'api' ? [] : startWorkerJobs(services, servers, failureOf)),
  ];
}
