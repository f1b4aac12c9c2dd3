import { readFileSync } from 'node:fs';
import { linkPath } from '../../operators/links.js';
import type { Api } from '../services.js';

const headers = {
  'content-security-policy':
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; " +
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
  'referrer-policy': 'no-referrer',
  'x-content-type-options': 'nosniff',
  'cache-control': 'no-store',
};

/** The page that a one-time link opens. */
export function accountPage(api: Api): void {
  for (const [path, file, type] of [
    [linkPath, 'account.html', 'text/html'],
    [`${linkPath}.js`, 'account.js', 'text/javascript'],
    [`${linkPath}.css`, 'account.css', 'text/css'],
  ] as const) {
    const content = readFileSync(new URL(file, import.meta.url));
    api.get(path, { config: { access: 'open' }, schema: { hide: true } }, (_, reply) =>
      reply.headers(headers).type(`${type}; charset=utf-8`).send(content),
    );
  }
}
