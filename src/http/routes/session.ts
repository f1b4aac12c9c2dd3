import type { FastifyReply } from 'fastify';
import { z } from 'zod';
import { Throttled } from '../../operators/guesses.js';
import type { Opening } from '../../operators/sessions.js';
import {
  accessLimits,
  csrfHeader,
  linkAcceptance,
  linkOffer,
  linkRequest,
  logInRequest,
  passwordChange,
  type SessionView,
  session,
} from '../../protocol/access.js';
import { limits } from '../../protocol/limits.js';
import { Refusal } from '../../protocol/problems.js';
import { refuse } from '../answers/answers.js';
import { actorOf } from '../callers/authentication.js';
import { readCookie, setCookie } from '../callers/cookies.js';
import { limitFailures } from '../callers/limit-failures.js';
import type { Api, Services } from '../services.js';
import { noContent, routesUnder } from './route.js';

const entering = { config: { access: 'open' }, bodyLimit: limits.buyerBodyBytes } as const;
const config = { access: 'operator' } as const;
const defended = { headers: z.object({ [csrfHeader]: z.string().describe('Any value, such as 1.') }) };
const opening = { ...defended, response: { 201: session } };

const deviceSeconds = 365 * 86_400;
const tooOften = new Refusal('rate_limited', 'Too many wrong passwords for this name. Ask again after Retry-After.');

export function sessionRoutes(api: Api, { access: { sessions, links }, rateLimits }: Services): void {
  const route = routesUnder(api, 'Access');
  const tryEntering = limitFailures(rateLimits);

  function open(reply: FastifyReply, outcome: Opening): SessionView | Refusal {
    if (outcome instanceof Refusal) return outcome;
    if (outcome instanceof Throttled)
      return refuse(reply.header('retry-after', Math.ceil(outcome.waitMs / 1000)), tooOften);
    setCookie(reply, 'onrush_session', outcome.token, accessLimits.sessionHours * 3600);
    setCookie(reply, 'onrush_device', outcome.deviceMark, deviceSeconds);
    reply.request.actor = actorOf(outcome.session);
    return outcome.session;
  }

  route('POST', '/v1/session', {
    operationId: 'logIn',
    summary: 'Log in, for a cookie',
    description:
      `A session lasts ${accessLimits.sessionHours} hours. It ends at once with a log-out, a new password or the operator's removal. ` +
      'The cookie is `HttpOnly` and `SameSite=Strict`. It is `Secure` if a trusted proxy sends `X-Forwarded-Proto: https`. ' +
      'Passwords are hashed with scrypt.\n\n' +
      'A name is allowed five wrong passwords and then one a minute, over all processes. ' +
      'A browser that this operator was the last to log in on has its own count, so a stranger cannot lock it out. ' +
      'A reset link works meanwhile too. A new password resets every count, and browsers are no longer recognised.\n\n' +
      'An address is allowed 20 tries a minute. Without Redis, each process counts for itself. ' +
      'Past that, or during a flood of log-ins, each failure gets 429 after two seconds. ' +
      "A right password or a good link still works, so strangers who share an operator's address cannot keep them out.",
    ...entering,
    ...opening,
    body: logInRequest,
    async handle(request, reply) {
      const { name, password } = request.body;
      const deviceMark = readCookie(request, 'onrush_device') ?? '';
      return open(reply, await tryEntering(reply, (suspect) => sessions.logIn(name, password, deviceMark, suspect)));
    },
  });

  route('GET', '/v1/session', {
    operationId: 'getSession',
    summary: 'Read who is logged in',
    config,
    response: { 200: session },
    handle: (request) => request.session as SessionView,
  });

  route('DELETE', '/v1/session', {
    operationId: 'logOut',
    summary: 'Log out',
    config,
    ...defended,
    response: noContent,
    async handle(request, reply) {
      await sessions.logOut(readCookie(request, 'onrush_session') as string);
      setCookie(reply, 'onrush_session', '', 0);
      return undefined;
    },
  });

  route('POST', '/v1/session/password', {
    operationId: 'changePassword',
    summary: "Change one's own password, for a new cookie that ends all others",
    config,
    ...opening,
    body: passwordChange,
    async handle({ body, session }, reply) {
      const { name } = (session as SessionView).operator;
      return open(reply, await sessions.changePassword(name, body.password, body.newPassword));
    },
  });

  route('POST', '/v1/links/read', {
    operationId: 'readLink',
    summary: 'Learn whom a one-time link is for, without using it',
    ...entering,
    ...defended,
    body: linkRequest,
    response: { 200: linkOffer },
    handle: ({ body }, reply) => tryEntering(reply, () => links.read(body.token)),
  });

  route('POST', '/v1/links/accept', {
    operationId: 'acceptLink',
    summary: 'Use a one-time link to set a password, and log in',
    ...entering,
    ...opening,
    body: linkAcceptance,
    handle: async ({ body }, reply) => open(reply, await tryEntering(reply, () => links.accept(body))),
  });
}
