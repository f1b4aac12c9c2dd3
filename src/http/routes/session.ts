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
import { answer, refuse } from '../answers/answers.js';
import { actorOf } from '../callers/authentication.js';
import { readCookie, setCookie } from '../callers/cookies.js';
import { limitFailures } from '../callers/rate-limiting.js';
import type { Api, Services } from '../services.js';

const tags = ['Access'];
const entering = { config: { access: 'open' }, bodyLimit: limits.buyerBodyBytes } as const;
const config = { access: 'operator' } as const;
const defended = { tags, headers: z.object({ [csrfHeader]: z.string().describe('Any value, such as 1.') }) };
const opening = { ...defended, response: { 201: session } };

const deviceSeconds = 365 * 86_400;
const tooOften = new Refusal('rate_limited', 'Too many wrong passwords for this name. Ask again after Retry-After.');

export function sessionRoutes(api: Api, { access: { sessions, links }, rateLimits }: Services): void {
  const tryEntering = limitFailures(rateLimits);

  function open(reply: FastifyReply, outcome: Opening): SessionView {
    if (outcome instanceof Refusal) return refuse(reply, outcome);
    if (outcome instanceof Throttled)
      return refuse(reply.header('retry-after', Math.ceil(outcome.waitMs / 1000)), tooOften);
    setCookie(reply, 'onrush_session', outcome.token, accessLimits.sessionHours * 3600);
    setCookie(reply, 'onrush_device', outcome.deviceMark, deviceSeconds);
    reply.code(201).request.actor = actorOf(outcome.session);
    return outcome.session;
  }

  api.post(
    '/v1/session',
    { ...entering, schema: { ...opening, operationId: 'logIn', summary: 'Log in, for a cookie', body: logInRequest } },
    async (request, reply) => {
      const { name, password } = request.body;
      const deviceMark = readCookie(request, 'onrush_device') ?? '';
      return open(reply, await tryEntering(reply, (suspect) => sessions.logIn(name, password, deviceMark, suspect)));
    },
  );

  api.get(
    '/v1/session',
    {
      config,
      schema: { tags, operationId: 'getSession', summary: 'Read who is logged in', response: { 200: session } },
    },
    async (request) => request.session as SessionView,
  );

  api.delete(
    '/v1/session',
    { config, schema: { ...defended, operationId: 'logOut', summary: 'Log out', response: { 204: z.undefined() } } },
    async (request, reply) => {
      await sessions.logOut(readCookie(request, 'onrush_session') as string);
      setCookie(reply.code(204), 'onrush_session', '', 0);
      return undefined;
    },
  );

  api.post(
    '/v1/session/password',
    {
      config,
      schema: {
        ...opening,
        operationId: 'changePassword',
        summary: "Change one's own password, for a new cookie that ends all others",
        body: passwordChange,
      },
    },
    async ({ body, session }, reply) => {
      const { name } = (session as SessionView).operator;
      return open(reply, await sessions.changePassword(name, body.password, body.newPassword));
    },
  );

  api.post(
    '/v1/links/read',
    {
      ...entering,
      schema: {
        ...defended,
        operationId: 'readLink',
        summary: 'Learn whom a one-time link is for, without using it',
        body: linkRequest,
        response: { 200: linkOffer },
      },
    },
    async ({ body }, reply) => answer(reply, await tryEntering(reply, () => links.read(body.token))),
  );

  api.post(
    '/v1/links/accept',
    {
      ...entering,
      schema: {
        ...opening,
        operationId: 'acceptLink',
        summary: 'Use a one-time link to set a password, and log in',
        body: linkAcceptance,
      },
    },
    async ({ body }, reply) => open(reply, await tryEntering(reply, () => links.accept(body))),
  );
}
