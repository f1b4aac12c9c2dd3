import Fastify, { type FastifyInstance } from 'fastify';
import { createClient, signBuyerToken } from 'onrush/client';
import type { User } from './accounts.js';
import { identitiesOf } from './identities.js';
import { rememberLanguage } from './pages/language.js';
import { pageRoutes } from './pages/page-routes.js';
import type { Shop } from './shop.js';
import { Store } from './store.js';
import { Till } from './till.js';
import { subscribe, webhookRoute } from './webhooks.js';

export interface ShopOptions {
  onrushUrl: string;
  apiKey: string;
  buyerSecret: string;
  /** The shop's own SQLite file. */
  databasePath: string;
  /** On 127.0.0.1. 0 takes a free one. */
  port: number;
  /** Where browsers and Onrush reach the shop, if that is through a proxy. */
  publicUrl?: string;
  /** How long the tokens that are given to browsers last. An hour by default. */
  tokenSeconds?: number;
  addRoutes?(app: FastifyInstance, shop: Shop): void;
  onError(error: unknown): void;
}

export interface RunningShop {
  url: string;
  shop: Shop;
  stop(): Promise<void>;
}

const reportEveryMs = 500;

export async function startShop(options: ShopOptions): Promise<RunningShop> {
  const { onrushUrl: url, apiKey, buyerSecret, databasePath, port, publicUrl, tokenSeconds, onError } = options;
  const onrush = createClient({ url, token: apiKey });
  const store = new Store(databasePath);
  const app = Fastify({ forceCloseConnections: true, routerOptions: { maxParamLength: 255 } });
  const tokenFor = (user: User, seconds?: number): string =>
    signBuyerToken(buyerSecret, user.id, seconds, identitiesOf(store, user));
  const shop: Shop = {
    store,
    till: new Till(store, onrush, onError),
    onrush,
    onrushAs: (user) => createClient({ url, token: tokenFor(user) }),
    buyerPageFor(user, campaignId, { team, lang } = {}) {
      const token = tokenFor(user, tokenSeconds);
      const fragment = new URLSearchParams({ token, ...(team && { team }), ...(lang && { lang }) });
      return `${url.replace(/\/$/, '')}/buy/${encodeURIComponent(campaignId)}#${fragment}`;
    },
    origin: () => new URL(publicUrl ?? app.listeningOrigin).origin,
  };
  app.removeAllContentTypeParsers();
  rememberLanguage(app);
  app.register(async (scope) => webhookRoute(scope, shop));
  app.register(async (scope) => pageRoutes(scope, shop, onError));
  options.addRoutes?.(app, shop);

  let reporting: Promise<void> | undefined;
  const timer = setInterval(() => {
    reporting ??= shop.till
      .report()
      .catch(onError)
      .finally(() => {
        reporting = undefined;
      });
  }, reportEveryMs);

  async function stop(): Promise<void> {
    clearInterval(timer);
    await Promise.all([app.close(), reporting]);
    store.close();
  }

  try {
    await app.listen({ host: '127.0.0.1', port });
    await subscribe(shop, `${shop.origin()}/webhooks`);
  } catch (error) {
    await stop();
    throw error;
  }
  return { url: shop.origin(), shop, stop };
}
