import type { FastifyInstance, FastifyRequest } from 'fastify';
import type { Language } from './html.js';

const askedFor = ({ query }: FastifyRequest): unknown => (query as { lang?: unknown } | undefined)?.lang;

/** The address comes first, then what an earlier address asked for, then the browser's language. */
export function languageOf(request: FastifyRequest): Language {
  const { cookie = '', 'accept-language': accepted } = request.headers;
  const name = askedFor(request) ?? /(?:^|; )shop_language=(\w+)/.exec(cookie)?.[1] ?? accepted;
  return /^zh/i.test(String(name)) ? 'zh' : 'en';
}

/** Onrush's buyer page adds `lang` to `checkoutUrl`. It must outlast the redirects and the log-in that follow. */
export function rememberLanguage(app: FastifyInstance): void {
  app.addHook('onRequest', async (request, reply) => {
    if (askedFor(request)) reply.header('set-cookie', `shop_language=${languageOf(request)}; Path=/; SameSite=Lax`);
  });
}

/** The same page in the other language. What a form has led to cannot be asked for again. */
export function inOtherLanguage(request: FastifyRequest): string {
  const lang = languageOf(request) === 'zh' ? 'en' : 'zh';
  const query = new URLSearchParams({ ...(request.query as Record<string, string>), lang });
  return `${request.method === 'GET' ? '' : '/'}?${query}`;
}
