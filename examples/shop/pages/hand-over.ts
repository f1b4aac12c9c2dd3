import type { FastifyInstance } from 'fastify';
import type { Shop } from '../shop.js';
import { html, t } from './html.js';
import type { AddPage } from './visit.js';

export type CheckoutQuery = Partial<Record<'campaignId' | 'orderId' | 'teamId', string>>;

/** Where a request to `checkoutUrl` goes on to. These paths are behind the log-in, which comes back to them. */
export function pathAfterCheckout({ campaignId = '', orderId, teamId }: CheckoutQuery): string {
  if (!orderId && !campaignId) return '/';
  const steps = orderId ? ['orders', orderId, 'pay'] : ['enter', campaignId, ...(teamId ? [teamId] : [])];
  return `/${steps.map(encodeURIComponent).join('/')}`;
}

/** Onrush's buyer page sends a winner here to pay, and a visitor with no token to get one. */
export function handOverRoutes(app: FastifyInstance, addPage: AddPage, { buyerPageFor }: Shop): void {
  app.get<{ Querystring: CheckoutQuery }>('/checkout', ({ query }, reply) =>
    reply.redirect(pathAfterCheckout(query), 303),
  );

  // Not a redirect: after the log-in form, `form-action` would stop one that leads to another origin.
  addPage('GET', '/enter/:id/:teamId?', async ({ user, id, teamId, language }) => {
    const onTo = buyerPageFor(user, id, { team: teamId, lang: language });
    return {
      title: t('On to the sale', '正在前往活动页'),
      onTo,
      body: html`<a class="button" href="${onTo}">${t('Continue', '继续')}</a>`,
    };
  });
}
