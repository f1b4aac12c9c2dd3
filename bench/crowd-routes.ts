// Every route that a buyer or a stranger can call, with the ways to flood it. A test fails if one is missing here.

import { type Buyer, newBuyerIds } from './load/buyers.js';
import { get, post, request } from './load/requests.js';
import {
  ampleItem,
  callAsShop,
  callForEach,
  claimForAll,
  createCampaign,
  createDraw,
  createFlashSale,
  createGroupBuy,
  createRedPacket,
} from './shop.js';
import { until } from './until.js';

/** What the floods ask about. */
export interface Fixtures {
  sale: string;
  /** Of a thousand items. */
  largeSale: string;
  withCaptcha: string;
  withRoom: string;
  groupBuy: string;
  packet: string;
  /** Sold out, with a waiting list. */
  list: string;
  /** A draw that has been made. */
  drawn: string;
  teamIds: string[];
  /** The paths of the buyer's page's script and style. */
  assets: string[];
  /** Each has an order in the sale, and an entry on the list. */
  owners: (Buyer & { orderId: string; entryId: string })[];
}

export const thousandItems = Array.from({ length: 1000 }, (_, size) => ({ ...ampleItem, sku: `size-${size}` }));

export async function assetsOf(url: string): Promise<string[]> {
  const page = await (await fetch(`${url}/buy/any`)).text();
  return [...page.matchAll(/"\.\.(\/assets\/[^"]+)"/g)].map(([, path]) => path as string);
}

const enterAll = (url: string, campaignId: string, buyers: Buyer[]) =>
  callForEach(buyers, ({ id: buyerId }) =>
    callAsShop<{ id: string }>(url, 'POST', `/v1/campaigns/${campaignId}/entries`, { buyerId }),
  );

async function makeDraw(url: string, id: string, entrants: Buyer[]): Promise<void> {
  await createDraw(url, id, 1);
  await enterAll(url, id, entrants);
  await callAsShop(url, 'PATCH', `/v1/campaigns/${id}`, { drawAt: new Date(Date.now() - 1000).toISOString() });
  const isMade = async () =>
    (await callAsShop<{ state: string }>(url, 'GET', `/v1/campaigns/${id}/draw`)).state === 'drawn';
  await until('the draw is made', isMade);
}

export async function createFixtures(url: string, sale: string, owners: Buyer[]): Promise<Fixtures> {
  const [largeSale, withCaptcha, withRoom, groupBuy, packet] = ['large', 'captcha', 'room', 'teams', 'packet'].map(
    (name) => `${sale}-${name}`,
  ) as [string, string, string, string, string];
  const [list, drawn] = [`${sale}-list`, `${sale}-draw`];
  await Promise.all([
    createFlashSale(url, list, { waitingList: true, items: [{ ...ampleItem, stock: 0 }] }),
    makeDraw(url, drawn, owners),
    createFlashSale(url, sale),
    createCampaign(url, largeSale, { kind: 'flash_sale', items: thousandItems, listed: false }),
    createFlashSale(url, withCaptcha, { protection: { pass: true, captcha: 'image' } }),
    createFlashSale(url, withRoom, { protection: { pass: true, waitingRoom: { admitPerSecond: 100 } } }),
    createGroupBuy(url, groupBuy),
    createRedPacket(url, packet, 1000),
  ]);
  await claimForAll(url, packet, newBuyerIds(100));
  const leaders = await claimForAll(url, groupBuy, newBuyerIds(200));
  const orders = await claimForAll(
    url,
    sale,
    owners.map(({ id }) => id),
  );
  const entries = await enterAll(url, list, owners);
  return {
    ...{ sale, largeSale, withCaptcha, withRoom, groupBuy, packet, list, drawn },
    teamIds: leaders.map(({ teamId }) => teamId as string),
    assets: await assetsOf(url),
    owners: owners.map((owner, place) => ({
      ...owner,
      orderId: orders[place]?.id as string,
      entryId: entries[place]?.id as string,
    })),
  };
}

export interface Flood {
  /** As the server names it. `GET /docs*` stands for all that begin so. */
  route: string;
  /** Where a route has several. */
  way?: string;
  /** What it answers, when it is not too busy. */
  statuses: number[];
  /** `buyer` is new each time, and `owner` has an order. */
  request(fixtures: Fixtures, caller: { buyer: Buyer; owner: Fixtures['owners'][number]; turn: number }): string;
}

const oneOf = <Value>(values: Value[], turn: number): Value => values[turn % values.length] as Value;

const fixed = (path: string, status = 200): Flood => ({
  route: `GET ${path}`,
  statuses: [status],
  request: () => get(path),
});

const entering = (path: string, body: (guess: string) => object, status: number): Flood => ({
  route: `POST ${path}`,
  statuses: [status, 429],
  request: (_, { buyer }) => post(path, undefined, body(buyer.id), { 'X-Onrush-CSRF': '1' }),
});

const onCampaign = (action: string, campaign: keyof Fixtures, statuses: number[]): Flood => ({
  route: `POST /v1/campaigns/:id/${action}`,
  statuses,
  request: (fixtures, { buyer }) => post(`/v1/campaigns/${fixtures[campaign]}/${action}`, buyer.token, {}),
});

const readOf = (route: string, path: (fixtures: Fixtures, turn: number) => string, way?: string): Flood => ({
  route: `GET ${route}`,
  way,
  statuses: [200],
  request: (fixtures, { buyer, turn }) => get(path(fixtures, turn), buyer.token),
});

export const ownOrders: Flood = {
  route: 'GET /v1/orders',
  statuses: [200],
  request: ({ sale }, { owner }) => get(`/v1/orders?campaignId=${sale}`, owner.token),
};

export const openTeams = readOf(
  '/v1/campaigns/:id/teams',
  ({ groupBuy }) => `/v1/campaigns/${groupBuy}/teams?limit=20`,
);

export const floods: Flood[] = [
  onCampaign('claims', 'sale', [201]),
  {
    route: 'POST /v1/campaigns/:id/claims/:pass',
    statuses: [403],
    request: ({ withRoom }, { buyer }) => post(`/v1/campaigns/${withRoom}/claims/${buyer.id}`, buyer.token, {}),
  },
  onCampaign('quote', 'sale', [200]),
  onCampaign('challenges', 'withCaptcha', [201]),
  onCampaign('passes', 'withRoom', [201, 202]),
  ownOrders,
  {
    route: 'GET /v1/orders/:id',
    statuses: [200],
    request: (_, { owner }) => get(`/v1/orders/${owner.orderId}`, owner.token),
  },
  {
    route: 'POST /v1/orders/:id/cancel',
    statuses: [200],
    request: (_, { owner }) => post(`/v1/orders/${owner.orderId}/cancel`, owner.token, {}),
  },
  onCampaign('entries', 'list', [201]),
  {
    route: 'POST /v1/campaigns/:id/entries/:pass',
    statuses: [201],
    request: ({ list }, { buyer }) => post(`/v1/campaigns/${list}/entries/${buyer.id}`, buyer.token, {}),
  },
  { route: 'GET /v1/entries', statuses: [200], request: (_, { owner }) => get('/v1/entries', owner.token) },
  {
    route: 'GET /v1/entries/:id',
    statuses: [200],
    request: (_, { owner }) => get(`/v1/entries/${owner.entryId}`, owner.token),
  },
  {
    route: 'POST /v1/entries/:id/withdraw',
    statuses: [200],
    request: (_, { owner }) => post(`/v1/entries/${owner.entryId}/withdraw`, owner.token, {}),
  },
  readOf('/v1/campaigns/:id/draw', ({ drawn }) => `/v1/campaigns/${drawn}/draw`),
  ...['entries', 'ranking'].map((list) =>
    readOf(`/v1/campaigns/:id/draw/${list}`, ({ drawn }, turn) => `/v1/campaigns/${drawn}/draw/${list}?after=0${turn}`),
  ),
  openTeams,
  readOf(
    '/v1/campaigns/:id/teams',
    ({ groupBuy }, turn) => `/v1/campaigns/${groupBuy}/teams?after=0${turn}`,
    'each another page',
  ),
  readOf('/v1/teams/:id', ({ teamIds }, turn) => `/v1/teams/${oneOf(teamIds, turn)}`),
  readOf('/v1/campaigns/:id/shares', ({ packet }) => `/v1/campaigns/${packet}/shares`),
  fixed('/v1/storefront'),
  readOf('/v1/storefront', (_, turn) => `/v1/storefront?after=0${turn}`, 'each another page'),
  readOf('/v1/storefront/:id', ({ sale }) => `/v1/storefront/${sale}`),
  readOf('/v1/storefront/:id', ({ largeSale }) => `/v1/storefront/${largeSale}`, 'a thousand items'),
  { ...readOf('/v1/storefront/:id', (_, turn) => `/v1/storefront/none-${turn}`, 'unknown ids'), statuses: [404] },
  { ...fixed('/v1/live', 400), way: 'with no upgrade' },
  entering('/v1/session', (guess) => ({ name: guess, password: guess }), 401),
  entering('/v1/links/read', (token) => ({ token }), 404),
  entering('/v1/links/accept', (token) => ({ token, password: token }), 404),
  {
    route: 'GET /v1/campaigns',
    way: 'a false cookie',
    statuses: [401],
    request: (_, { buyer }) => request('GET /v1/campaigns', { Cookie: `onrush_session=${buyer.id}` }),
  },
  {
    route: 'GET /v1/campaigns',
    way: 'a false key',
    statuses: [401],
    request: (_, { buyer }) => get('/v1/campaigns', `onrush_${buyer.id}`),
  },
  fixed('/healthz'),
  fixed('/readyz'),
  fixed('/openapi.json'),
  { ...fixed('/docs/static/swagger-ui.css'), route: 'GET /docs*' },
  { ...fixed('/buy/any'), route: 'GET /buy/:id' },
  { ...fixed('/console/'), route: 'GET /console*' },
  readOf('/assets*', ({ assets }, turn) => oneOf(assets, turn)),
  fixed('/', 302),
  { ...fixed('/nothing', 404), way: 'no such route' },
];

export const titleOf = ({ route, way }: Flood): string => (way ? `${route}, ${way}` : route);

export const requestsOf = (flood: Flood, fixtures: Fixtures, buyers: Buyer[]): string[] =>
  buyers.map((buyer, turn) => flood.request(fixtures, { buyer, owner: oneOf(fixtures.owners, turn), turn }));
