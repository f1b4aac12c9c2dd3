import { dayMs } from '../../src/protocol/time.js';
import { teamSize } from '../shop.js';
import { created, later, moneyOfOrders, orders, price, termsOf } from './fill-orders.js';
import { type History, ordersOfSmall, sqlBuyerOf, sqlIdOf } from './history.js';
import { either, insertFrom, numbers, quotient } from './insert-from.js';

/** One small campaign in ten is a listed sale, and the rest are red packets. */
const isSale = (campaign: string): string => `${campaign} % 10 = 0`;

function smallCampaigns({ campaigns, liveFrom }: History): string[] {
  const scheduled = `n >= ${campaigns}`;
  const running = `n >= ${liveFrom}`;
  const sale = `(${isSale('n')} OR ${scheduled})`;
  const all = numbers(0, campaigns * 1.01);
  const ordered = either(scheduled, 0, ordersOfSmall);
  const paid = either(`${scheduled} OR (${running} AND NOT ${sale})`, 0, ordersOfSmall);
  const fund = ordersOfSmall * price;
  return [
    insertFrom('campaigns', all, {
      id: sqlIdOf('campaign'),
      sort_key: sqlIdOf('campaign'),
      kind: either(sale, "'flash_sale'", "'red_packet'"),
      version: 1,
      created_at: created,
      starts_at: either(scheduled, later - dayMs, created),
      ends_at: either(running, later, created + 1000),
      paused: either(`${running} AND n % 100 = 99`, 1, 0),
      listed: either(sale, 1, 0),
      ended: either(running, 0, 1),
      voided_at: either(`n % 1000 = 50 AND NOT ${running}`, created),
      refund_paid: 0,
      highest_limit: 1,
      due_at: either(running, later),
      search_text: `CONCAT(${sqlIdOf('campaign')}, ' small campaign')`,
      terms: either(sale, termsOf('sale'), termsOf('packet')),
    }),
    insertFrom('items', all, {
      campaign_id: sqlIdOf('campaign'),
      sku: either(sale, "'item'", "''"),
      place: 0,
      price: either(sale, price, 0),
      stock: ordersOfSmall,
      held: 0,
      sold: ordered,
      won_orders: ordered,
      paid_orders: paid,
      revenue: `${paid} * ${price}`,
    }),
    insertFrom('packets', `${all} AND NOT ${sale}`, {
      campaign_id: sqlIdOf('campaign'),
      fund,
      awarded: fund,
      returned: 0,
      best_amount: 0,
    }),
  ];
}

function groupBuy({ groupFrom, saleFrom, teams, openFrom }: History): string[] {
  const team = quotient(`(n - ${groupFrom})`, teamSize);
  const ofOpenTeam = either(`(n - ${groupFrom}) % ${teamSize} = 0`, "'held'", "'cancelled'");
  const open = `n >= ${openFrom}`;
  return [
    orders(groupFrom, saleFrom, "'group'", either(`${team} < ${openFrom}`, "'paid'", ofOpenTeam), {
      team_id: sqlIdOf('team', team),
    }),
    insertFrom('teams', numbers(0, teams), {
      id: sqlIdOf('team'),
      campaign_id: "'group'",
      state: either(open, "'open'", "'formed'"),
      version: 1,
      size: teamSize,
      held: either(open, 1, 0),
      paid: either(open, 0, teamSize),
      is_private: 0,
      listed: either(open, 1, 0),
      leader_id: sqlBuyerOf(`(${groupFrom} + n * ${teamSize})`),
      created_at: created,
      expires_at: later,
      due_at: either(open, later),
    }),
    insertFrom('empty_seats', "FROM onrush_teams WHERE state = 'open'", {
      campaign_id: "'group'",
      wave_id: "''",
      seats: 'sum(size - held - paid)',
    }),
  ];
}

const setCounters = (id: string): string => {
  const count = (where: string) => `(SELECT count(*) FROM onrush_orders WHERE campaign_id = '${id}' AND ${where})`;
  return `UPDATE onrush_items SET held = ${count("state = 'held'")}, sold = ${count("state = 'paid'")},
    won_orders = ${count('1 = 1')} WHERE campaign_id = '${id}'`;
};

/** The campaigns `sale`, `group` and `packet` must exist. The result passes the audit. */
export function ledgerStatements(history: History): string[] {
  const { groupFrom, saleFrom, liveFrom, expiredFrom, heldFrom } = history;
  const small = quotient('n', ordersOfSmall);
  const share = either(`${small} < ${liveFrom}`, "'settled'", "'awarded'");
  const unpaid = either(`n < ${heldFrom}`, "'expired'", "'held'");
  const sold = either('n % 10 = 0', "'refunded'", "'paid'");
  return [
    ...smallCampaigns(history),
    orders(0, groupFrom, sqlIdOf('campaign', small), either(isSale(small), "'paid'", share)),
    ...groupBuy(history),
    orders(saleFrom, history.orders, "'sale'", either(`n < ${expiredFrom}`, sold, unpaid)),
    ...moneyOfOrders,
    ...['sale', 'group'].map(setCounters),
    `UPDATE onrush_items SET paid_orders = sold, revenue = sold * ${price} WHERE campaign_id IN ('sale', 'group')`,
  ];
}
