import { readdirSync, readFileSync } from 'node:fs';
import { extname } from 'node:path';
import { gzipSync } from 'node:zlib';
import { linkPath } from '../../operators/links.js';
import type { Api } from '../services.js';

/** From `src/` and from `dist/` alike. */
const folder = new URL('../../../dist/web/', import.meta.url);

const types: Record<string, string> = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css' };

const pageHeaders = (ownPolicy: string, cacheControl: string) => ({
  'content-security-policy':
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; " +
    `base-uri 'none'; form-action 'none'; ${ownPolicy}`,
  'referrer-policy': 'no-referrer',
  'cache-control': cacheControl,
});

/** The console frames the buyer's page, as a preview. */
const consolePolicy = "img-src data:; frame-src 'self'; frame-ancestors 'none'";
/** Pictures lie wherever the shop keeps them. */
const buyerPolicy = "img-src data: https: http:; frame-ancestors 'self'";

/** The console and the buyer's page. They are served from memory, as a whole crowd loads them at once. */
export function pageRoutes(api: Api): void {
  const open = { config: { access: 'open' }, schema: { hide: true } } as const;

  function serve(path: string, file: string, headers: Record<string, string>): void {
    const plain = readFileSync(new URL(file, folder));
    let packed: Buffer | undefined;
    api.get(path, open, (request, reply) => {
      reply.headers({ ...headers, vary: 'accept-encoding', 'x-content-type-options': 'nosniff' });
      reply.type(`${types[extname(file)]}; charset=utf-8`);
      if (!request.headers['accept-encoding']?.includes('gzip')) return reply.send(plain);
      packed ??= gzipSync(plain);
      return reply.header('content-encoding', 'gzip').send(packed);
    });
  }

  for (const path of ['/console/', linkPath]) serve(path, 'console.html', pageHeaders(consolePolicy, 'no-store'));
  serve('/buy/:id', 'buyer.html', pageHeaders(buyerPolicy, 'no-cache'));
  for (const file of readdirSync(new URL('assets', folder)))
    serve(`/assets/${file}`, `assets/${file}`, { 'cache-control': 'public, max-age=31536000, immutable' });
  for (const path of ['/', '/console']) api.get(path, open, (_, reply) => reply.redirect('console/'));
}
