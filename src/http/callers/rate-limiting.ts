import { setTimeout as sleep } from 'node:timers/promises';
import type { FastifyReply, onRequestHookHandler } from 'fastify';
import type { LimitName, RateLimits } from '../../admission/rate-limits.js';
import { Throttled } from '../../operators/guesses.js';
import { Refusal } from '../../protocol/problems.js';
import { refuse } from '../answers/answers.js';
import { networkOf } from './client-address.js';

declare module 'fastify' {
  interface FastifyContextConfig {
    /** A route that others than the shop may call, and that names none, counts as `reads`. */
    limit?: LimitName;
  }
}

const tooOften = new Refusal('rate_limited', 'Too many requests. Ask again after Retry-After.');

/** A script that asks again the moment it is refused would otherwise take most of the process's time. */
const holdMs = 50;

/** Comes after authentication. The shop has no limit. */
export const limitRate =
  (rateLimits: RateLimits, name: LimitName): onRequestHookHandler =>
  (request, reply, done) => {
    if (request.isShop) return done();
    const goOn = (waitMs: number): void => {
      if (waitMs === 0) done();
      else
        setTimeout(() => reply.header('retry-after', Math.ceil(waitMs / 1000)).send(refuse(reply, tooOften)), holdMs);
    };
    const waitMs = rateLimits.check(name, request.buyerId, () => networkOf(request.ip));
    if (typeof waitMs === 'number') goOn(waitMs);
    else waitMs.then(goOn, done);
  };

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
