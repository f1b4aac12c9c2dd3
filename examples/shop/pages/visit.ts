import type { FastifyInstance, FastifyRequest } from 'fastify';
import type { Client } from 'onrush/client';
import { type User, userOfSession } from '../accounts.js';
import type { Shop } from '../shop.js';
import type { Language } from './html.js';
import { languageOf } from './language.js';
import { type Page, sendPage } from './layout.js';

/** A request of a user who is logged in. */
export interface Visit {
  user: User;
  /** Calls Onrush as this user. */
  buyer: Client;
  /** From the path. */
  id: string;
  teamId: string | undefined;
  form: URLSearchParams;
  language: Language;
}

/** A handler gives a page, or the path to go on to. */
export type AddPage = (method: 'GET' | 'POST', path: string, handle: (visit: Visit) => Promise<Page | string>) => void;

export const sessionOf = ({ headers }: FastifyRequest): string =>
  /(?:^|; )shop_session=(\w+)/.exec(headers.cookie ?? '')?.[1] ?? '';

export const formOf = ({ body }: FastifyRequest): URLSearchParams => new URLSearchParams(body as string | undefined);

export const pagesBehindLogIn =
  (app: FastifyInstance, shop: Shop): AddPage =>
  (method, url, handle) => {
    app.route<{ Params: { id?: string; teamId?: string } }>({
      method,
      url,
      async handler(request, reply) {
        const user = userOfSession(shop.store, sessionOf(request));
        const next = method === 'GET' ? request.url.replace(/\?.*/, '') : '/';
        if (!user) return reply.redirect(`/login?next=${encodeURIComponent(next)}`, 303);
        const { id = '', teamId } = request.params;
        const [form, language] = [formOf(request), languageOf(request)];
        const outcome = await handle({ user, buyer: shop.onrushAs(user), id, teamId, form, language });
        return typeof outcome === 'string' ? reply.redirect(outcome, 303) : sendPage(reply, outcome);
      },
    });
  };
