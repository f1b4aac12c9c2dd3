import type { FastifyError, FastifyInstance } from 'fastify';
import { type Code, NoAnswerError, RefusalError } from 'onrush/client';
import type { Shop } from '../shop.js';
import { accountPages, logInRoutes } from './account.js';
import { campaignPages } from './campaigns.js';
import { handOverRoutes } from './hand-over.js';
import { html } from './html.js';
import { sendPage } from './layout.js';
import { orderPages } from './orders.js';
import { packetPages } from './packets.js';
import { stylesheet } from './stylesheet.js';
import { pagesBehindLogIn } from './visit.js';

const tryAgain = 'We are very busy. Reload this page to try again: nothing will happen twice.';

/** For any other code, the refusal's own `detail` is shown. */
const sentences: Partial<Record<Code, string>> = {
  sold_out: 'Too late: it has all gone.',
  limit_reached: 'You have had your share of this one. It is among your orders.',
  team_full: 'This team has filled up. You can start your own.',
  team_closed: 'This team has closed. You can start your own.',
  pass_required: 'This sale has a captcha or a waiting room, which this shop does not show.',
  rate_limited: tryAgain,
  busy: tryAgain,
  unavailable: tryAgain,
};

function explain(error: FastifyError): [status: number, sentence: string] {
  if (error instanceof RefusalError)
    return [error.refusal.status ?? 409, sentences[error.refusal.code] ?? error.refusal.detail];
  if (error instanceof NoAnswerError) return [503, tryAgain];
  return error.statusCode && error.statusCode < 500
    ? [error.statusCode, error.message]
    : [500, 'Something went wrong.'];
}

const sorry = (sentence: string) => ({
  title: 'Sorry',
  body: html`<p role="alert">${sentence}</p><a class="button quiet" href="/">Back to the shop</a>`,
});

export function pageRoutes(app: FastifyInstance, shop: Shop, onError: (error: unknown) => void): void {
  app.addContentTypeParser(
    'application/x-www-form-urlencoded',
    { parseAs: 'string', bodyLimit: 8192 },
    (_, body, done) => done(null, body),
  );
  app.addHook('onRequest', async ({ method, headers }, reply) => {
    if (method === 'POST' && headers.origin !== shop.origin())
      return sendPage(reply.code(403), sorry(`Forms work only from ${shop.origin()}.`));
  });
  app.setErrorHandler((error: FastifyError, _, reply) => {
    const [status, sentence] = explain(error);
    if (status >= 500) onError(error);
    return sendPage(reply.code(status), sorry(sentence));
  });
  app.setNotFoundHandler((_, reply) => sendPage(reply.code(404), sorry('There is no such page.')));
  app.get('/style.css', (_, reply) => reply.type('text/css').send(stylesheet));

  logInRoutes(app, shop);
  const addPage = pagesBehindLogIn(app, shop);
  for (const addPages of [accountPages, campaignPages, packetPages, orderPages]) addPages(addPage, shop);
  handOverRoutes(app, addPage, shop);
}
