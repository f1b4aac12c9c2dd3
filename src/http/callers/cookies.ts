import { parse, serialize } from 'cookie';
import type { FastifyReply, FastifyRequest } from 'fastify';

type Cookie = 'onrush_session' | 'onrush_device';

/** The prefix keeps a neighbouring subdomain from planting the cookie. Browsers allow it only over https. */
const nameOf = ({ protocol }: FastifyRequest, cookie: Cookie): string =>
  protocol === 'https' ? `__Host-${cookie}` : cookie;

export function readCookie(request: FastifyRequest, cookie: Cookie): string | undefined {
  const header = request.headers.cookie;
  return header === undefined ? undefined : parse(header)[nameOf(request, cookie)];
}

export function setCookie(reply: FastifyReply, cookie: Cookie, value: string, maxAgeSeconds: number): void {
  const secure = reply.request.protocol === 'https';
  const options = { path: '/', httpOnly: true, sameSite: 'strict', secure, maxAge: maxAgeSeconds } as const;
  reply.header('set-cookie', serialize(nameOf(reply.request, cookie), value, options));
}
