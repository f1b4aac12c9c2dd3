import type { FastifyReply, FastifyRequest } from 'fastify';
import type { AccessControl } from '../../operators/access-control.js';
import type { Key } from '../../operators/keys.js';
import { type Actor, csrfHeader, type Scope, type SessionView } from '../../protocol/access.js';
import { Refusal } from '../../protocol/problems.js';
import type { Proof, VerifyBuyerToken } from './buyer-tokens.js';
import { readCookie } from './cookies.js';
import { describeRule, type Rule } from './permissions.js';
import type { RootKeys } from './root-keys.js';

declare module 'fastify' {
  interface FastifyRequest {
    /** A key or an operator is calling. */
    isShop: boolean;
    /** Which one. */
    actor: Actor | undefined;
    /** Set if a key other than the root key is calling. */
    scopes: readonly Scope[] | undefined;
    /** Set if an operator is calling. */
    session: SessionView | undefined;
    /** Set if a buyer is calling. */
    buyerId: string | undefined;
    /** The claim of this name in their token. */
    identities: unknown;
  }
}

type Verdict = Refusal | undefined;

/** Notes on the request who is calling, and gives the refusal if they may not. */
export type Identify = (request: FastifyRequest, reply: FastifyReply) => Verdict | Promise<Verdict>;

const root: Actor = { type: 'key', id: 'root', name: 'ONRUSH_API_KEY' };

const noCredentials = new Refusal('unauthorized', 'Send Authorization: Bearer, with an API key or a buyer token.');
const wrongKey = new Refusal('unauthorized', 'This is neither an API key nor a buyer token.');
const noSession = new Refusal('unauthorized', 'The session has ended. Log in again.');
const forged = new Refusal('forbidden', 'This call needs the header X-Onrush-CSRF: 1.');

export const actorOf = ({ operator: { id, name } }: SessionView): Actor => ({ type: 'operator', id, name });

/** Gives the check for a route's rule. It makes no promise for a known key or an HS256 token. */
export function createAuthentication(
  rootKeys: RootKeys,
  verifyBuyerToken: VerifyBuyerToken,
  { keys, sessions }: AccessControl,
): (rule: Rule) => Identify {
  return (rule) => {
    const { access, scopes, roles, changes } = rule;
    const forbidden = new Refusal('forbidden', describeRule(rule));
    const lacksDefence = ({ headers }: FastifyRequest): boolean => changes && headers[csrfHeader] === undefined;

    function asShop(request: FastifyRequest, actor: Actor, isAllowed: boolean): Verdict {
      request.isShop = true;
      request.actor = actor;
      return isAllowed ? undefined : forbidden;
    }

    function asBuyer(request: FastifyRequest, proof: Proof | Refusal): Verdict {
      if (proof instanceof Refusal) return proof;
      request.buyerId = proof.buyerId;
      request.identities = proof.identities;
      return access === 'buyer' || access === 'anyone' ? undefined : forbidden;
    }

    function asKey(request: FastifyRequest, key: Key | undefined): Verdict {
      if (!key) return wrongKey;
      request.scopes = key.scopes;
      const isAllowed = key.scopes.some((scope) => scopes.includes(scope));
      return asShop(request, { type: 'key', id: key.id, name: key.name }, isAllowed);
    }

    async function asOperator(request: FastifyRequest, reply: FastifyReply, token: string): Promise<Verdict> {
      const session = await sessions.find(token);
      // A browser sends its cookie unasked, so an old one must not close a public page.
      if (!session) return access === 'anyone' ? undefined : noSession;
      if (lacksDefence(request)) return forged;
      // Shared caches hold back from answers to an Authorization header, but not from those to a cookie.
      reply.header('cache-control', 'no-store');
      request.session = session;
      return asShop(request, actorOf(session), roles.includes(session.operator.role));
    }

    return (request, reply) => {
      if (access === 'open') return lacksDefence(request) ? forged : undefined;
      const header = request.headers.authorization;
      if (header === undefined) {
        const token = readCookie(request, 'onrush_session');
        if (token) return asOperator(request, reply, token);
        return access === 'anyone' ? undefined : noCredentials;
      }
      if (!/^bearer /i.test(header)) return noCredentials;
      const token = header.slice('bearer '.length);
      if (rootKeys.has(token)) return asShop(request, root, access !== 'operator');
      return token.includes('.')
        ? onceKnown(verifyBuyerToken(token), request, asBuyer)
        : onceKnown(keys.find(token), request, asKey);
    };
  };
}

const onceKnown = <Caller>(
  caller: Caller | Promise<Caller>,
  request: FastifyRequest,
  judge: (request: FastifyRequest, caller: Caller) => Verdict,
): Verdict | Promise<Verdict> =>
  caller instanceof Promise ? caller.then((known) => judge(request, known)) : judge(request, caller);
