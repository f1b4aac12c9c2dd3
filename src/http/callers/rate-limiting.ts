import type { onRequestHookHandler } from 'fastify';
import type { LimitName, RateLimits } from '../../admission/rate-limits.js';
import { Refusal } from '../../protocol/problems.js';
import { refuse } from '../answers/answers.js';
import { networkOf } from './client-address.js';

declare module 'fastify' {
  interface FastifyContextConfig {
    /** A route that others than the shop may call, and that names none, counts as `reads`. */
    limit?: LimitName;
  }
}

export const tooOften = new Refusal('rate_limited', 'Too many requests. Ask again after Retry-After.');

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
