import { toTimestamp } from '../../src/protocol/time.js';
import { callAsShop } from '../shop.js';
import { buyerOf, eventEveryMs, type History, idOf, timeOf } from './history.js';
import type { Probe } from './probe.js';

type Query = Record<string, string>;

/** Small, so that the database's work is not lost in the making of the answer. */
const pageSize = '20';

const each = (name: string, values: string): Query[] => values.split(' ').map((value) => ({ [name]: value }));

const crossed = (...lists: Query[][]): Query[] =>
  lists.reduce((all, list) => all.flatMap((query) => [{}, ...list].map((more) => ({ ...query, ...more }))), [{}]);

/** Each list with each of its filters, alone and together. Some match most rows, some the oldest or newest, some none. */
function listsOf({ saleFrom, groupFrom, orders, campaigns, logRows }: History, subscriptionId: string) {
  const sale = [{ campaignId: 'sale' }];
  const small = { campaignId: idOf('campaign', 10) };
  const buyer = { buyerId: buyerOf(saleFrom + 1) };
  const middle = (rows: number): Query[] => [
    { from: toTimestamp(timeOf(rows / 2)) },
    { to: toTimestamp(timeOf(rows / 2)) },
    { after: idOf('other', rows / 2) },
  ];
  const ofCampaigns = [
    ...crossed(each('kind', 'flash_sale red_packet group_buy'), each('status', 'scheduled live paused ended voided')),
    ...middle(campaigns),
  ];
  return {
    '/v1/campaigns': [...ofCampaigns, { status: 'draft' }, ...each('q', 'small nowhere')],
    '/v1/storefront': ofCampaigns,
    '/v1/orders': [
      ...crossed(sale, each('state', 'held paid expired cancelled refunded awarded settled refused')),
      ...crossed([buyer, { teamId: idOf('team', 1) }], [{ state: 'paid' }, ...sale]).slice(3),
      small,
      { ...small, state: 'held' },
      { campaignId: 'group', state: 'held' },
      ...crossed(each('sku', 'item none'), sale).slice(2),
      ...middle(orders),
      ...middle(orders * 1.5).map((range) => ({ ...sale[0], state: 'paid', ...range })),
    ],
    '/v1/payments': [
      ...crossed([buyer, { reference: `payment-${groupFrom}` }, { orderId: idOf('order', groupFrom) }], sale),
      small,
      ...middle(orders),
      { paidFrom: toTimestamp(timeOf(0)) },
      { paidTo: toTimestamp(timeOf(0)) },
      { channel: 'none' },
    ],
    '/v1/refunds': [
      { payeeId: buyer.buyerId },
      { reference: 'none' },
      ...crossed(sale, each('state', 'due completed')),
      { ...small, state: 'completed' },
    ],
    '/v1/teams': [
      ...crossed([{ campaignId: 'group' }, small], each('state', 'open formed failed')),
      ...middle(orders / 20),
    ],
    '/v1/campaigns/group/teams': [{}],
    '/v1/deliveries': crossed([{ subscriptionId }], each('state', 'retrying dead')),
    '/v1/activity': [
      ...crossed(each('actorId', 'shop'), each('operation', 'editCampaign revokeKey')),
      ...crossed([{ resource: `campaigns/${small.campaignId}` }], each('actorId', 'shop')).slice(2),
      ...middle(logRows),
    ],
    ...Object.fromEntries(
      ['audiences', 'subscriptions', 'keys', 'operators', 'blocks'].map((name) => [`/v1/${name}`, [{}]]),
    ),
  };
}

/** Values that differ from run to run, or with the size, are left out. */
const describe = (query: Query): string =>
  Object.entries(query)
    .map(([name, value]) => (/\d/.test(value) ? name : `${name}=${value}`))
    .join('&');

export async function readProbes(url: string, history: History): Promise<Probe[]> {
  const { data } = await callAsShop<{ data: [{ id: string }] }>(url, 'GET', '/v1/subscriptions');
  const get = (path: string, query: Query = {}) => callAsShop(url, 'GET', `${path}?${new URLSearchParams(query)}`);
  const titleOf = (path: string, query: Query = {}): string =>
    `GET ${path.replace(/\w{24}|buyer-\d+/, '{id}')}?${describe(query)}`.replace(/\?$/, '');

  const lists = Object.entries(listsOf(history, data[0].id)).flatMap(([path, queries]) =>
    queries.flatMap((query) =>
      ['oldest', 'newest'].map((order) => ({
        title: titleOf(path, { ...query, order }),
        // Another `from` for each turn keeps the storefront's cache out of it.
        run: (turn: number) => get(path, { from: toTimestamp(turn), limit: pageSize, ...query, order }),
      })),
    ),
  );
  const lastEvents = timeOf(0) + (history.logRows - 50) * eventEveryMs;
  const others: [string, Query?][] = [
    ['/v1/events', { limit: pageSize }],
    ['/v1/events', { limit: pageSize, after: String(history.logRows / 2) }],
    ['/v1/events', { limit: pageSize, from: toTimestamp(lastEvents) }],
    ['/v1/events', { limit: pageSize, to: toTimestamp(timeOf(0) + 10 * eventEveryMs) }],
    ['/v1/search', { q: buyerOf(history.saleFrom + 1) }],
    ['/v1/campaigns/sale'],
    ['/v1/storefront/sale'],
    ['/v1/campaigns/sale/stats'],
    ['/v1/campaigns/sale/stats', { from: toTimestamp(timeOf(0) - 600_000) }],
    [`/v1/campaigns/${idOf('campaign', 10)}/stats`],
    [`/v1/orders/${idOf('order', history.saleFrom)}`],
    [`/v1/teams/${idOf('team', 1)}`],
    [`/v1/subscriptions/${data[0].id}`],
    ...each('by', 'day sku').map((query): [string, Query] => ['/v1/reports/sales', query]),
    ['/v1/audiences/members'],
    [`/v1/buyers/${buyerOf(history.saleFrom + 1)}`],
    ['/v1/audit', { campaignId: idOf('campaign', 10) }],
    ...['/v1/settings', '/v1/nodes', '/v1/dead-letters', '/readyz'].map((path): [string] => [path]),
  ];
  return [...lists, ...others.map(([path, query]) => ({ title: titleOf(path, query), run: () => get(path, query) }))];
}
