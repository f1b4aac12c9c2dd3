import { setTimeout as sleep } from 'node:timers/promises';
import type { FastifyReply } from 'fastify';
import type { RateLimits } from '../../admission/rate-limits.js';
import { Throttled } from '../../operators/guesses.js';
import { Refusal } from '../../protocol/problems.js';
import { networkOf } from './client-address.js';
import { tooOften } from './rate-limiting.js';

/** Well within the line that passwords are hashed in. */
const mostTriesAtOnce = 24;

/** Longer than it takes to check a password, so that the time of a failure tells nothing. */
const suspectFailureMs = 2000;

/**
 * For the ways in of operators, who may share their address with strangers, as behind a proxy that is not trusted. So
 * past the address's limit, or in a flood, a try is only suspect: it still succeeds if it is right. Any failure is then 429.
 */
export function limitFailures(rateLimits: RateLimits) {
  let underWay = 0;
  return async <Outcome>(
    reply: FastifyReply,
    attempt: (suspect: boolean) => Promise<Outcome>,
  ): Promise<Outcome | Refusal> => {
    const waitMs = await rateLimits.check('logins', undefined, () => networkOf(reply.request.ip));
    if (waitMs === 0 && underWay < mostTriesAtOnce) {
      underWay++;
      return attempt(false).finally(() => underWay--);
    }
    const hidden = sleep(suspectFailureMs);
    const outcome = await attempt(true);
    if (!(outcome instanceof Refusal || outcome instanceof Throttled)) return outcome;
    // Those who only wait must not use up the route's share of memory. Their connections bound them.
    reply.request.openRequest?.end();
    await hidden;
    reply.header('retry-after', Math.ceil(waitMs / 1000) || 1);
    return tooOften;
  };
}
