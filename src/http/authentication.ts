import { timingSafeEqual } from 'node:crypto';
import type { FastifyRequest, onRequestHookHandler } from 'fastify';
import { Refusal } from '../protocol/problems.js';
import { refuse } from './answers.js';
import type { VerifyBuyerToken } from './buyer-tokens.js';

/**
 * Who may call a route. A route that says nothing is the shop's alone.
 * - `buyer`: a buyer or the shop.
 * - `anyone`: no credentials are needed, but those given are checked, and may show more.
 * - `open`: credentials are not looked at.
 */
export type Access = 'shop' | 'buyer' | 'anyone' | 'open';

declare module 'fastify' {
  interface FastifyContextConfig {
    access?: Access;
  }
  interface FastifyRequest {
    isShop: boolean;
    /** Set if a buyer is calling. */
    buyerId: string | undefined;
  }
}

export interface Secrets {
  apiKey: string;
  buyerSecret: string;
}

const noCredentials = new Refusal('unauthorized', 'Send Authorization: Bearer, with the API key or a buyer token.');
const wrongKey = new Refusal('unauthorized', 'This is neither the API key nor a buyer token.');
const shopOnly = new Refusal('forbidden', "This call is the shop's, and needs the API key.");

export function createAuthentication(
  apiKey: string,
  verifyBuyerToken: VerifyBuyerToken,
): (access: Access) => onRequestHookHandler {
  const keyBytes = Buffer.from(apiKey, 'latin1');

  function identify(request: FastifyRequest, access: Access): Refusal | undefined {
    const header = request.headers.authorization;
    if (header === undefined && access === 'anyone') return undefined;
    if (header === undefined || !/^bearer /i.test(header)) return noCredentials;
    const token = header.slice('bearer '.length);
    request.isShop = token.length === keyBytes.length && timingSafeEqual(Buffer.from(token, 'latin1'), keyBytes);
    if (request.isShop) return undefined;
    const proof = token.includes('.') ? verifyBuyerToken(token) : wrongKey;
    if (proof instanceof Refusal) return proof;
    request.buyerId = proof.buyerId;
    return access === 'shop' ? shopOnly : undefined;
  }

  return (access) => (request, reply, done) => {
    const refusal = identify(request, access);
    if (refusal) reply.send(refuse(reply, refusal));
    else done();
  };
}
