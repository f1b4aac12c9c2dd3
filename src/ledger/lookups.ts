import { prepareLookup } from '../database/bulk.js';
import { type Dialect, selectClock } from '../database/dialect.js';
import { lapse } from '../rules/orders/order.js';
import { campaigns, items, orders, payments, refunds, requestKeys, teams } from './tables.js';

const buyerIndex = ['buyerId', 'campaignId', 'lapsed', 'idempotencyKey'] as const;

export function prepareLookups(dialect: Dialect) {
  const ordersByBuyer = (columns: number, also?: string) =>
    prepareLookup(dialect, orders, {
      index: 'by_buyer',
      by: buyerIndex.slice(0, columns),
      rest: buyerIndex.slice(columns),
      also,
    });
  return {
    clock: selectClock(dialect),
    campaigns: {
      none: prepareLookup(dialect, campaigns, { by: ['id'] }),
      skip: prepareLookup(dialect, campaigns, { by: ['id'], lock: 'skip' }),
      wait: prepareLookup(dialect, campaigns, { by: ['id'], lock: 'wait' }),
    },
    itemsOfCampaigns: prepareLookup(dialect, items, { by: ['campaignId'], rest: ['sku'] }),
    orders: prepareLookup(dialect, orders, { by: ['id'] }),
    ordersOfBuyersAnywhere: ordersByBuyer(1),
    ordersOfBuyers: ordersByBuyer(2),
    winsOfBuyers: ordersByBuyer(2, `t.lapsed < ${lapse.neverWon}`),
    ordersByLapse: ordersByBuyer(3),
    keyedOrders: ordersByBuyer(4),
    teams: prepareLookup(dialect, teams, { by: ['id'] }),
    ordersOfTeams: prepareLookup(dialect, orders, { index: 'by_team', by: ['teamId'], rest: ['lapsed'] }),
    ordersOfTeamsByLapse: prepareLookup(dialect, orders, { index: 'by_team', by: ['teamId', 'lapsed'] }),
    payments: prepareLookup(dialect, payments, { index: 'by_order', by: ['orderId', 'reference'] }),
    refunds: prepareLookup(dialect, refunds, { by: ['id'] }),
    refundsOfOrders: prepareLookup(dialect, refunds, {
      index: 'by_order',
      by: ['orderId'],
      rest: ['paymentReference'],
    }),
    requestKeys: prepareLookup(dialect, requestKeys, { by: ['scope', 'idempotencyKey'] }),
  };
}

export type Lookups = ReturnType<typeof prepareLookups>;
