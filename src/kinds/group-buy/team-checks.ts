import { type Check, countIf } from '../../rules/check.js';

const active = "o.state IN ('held', 'paid')";

export const teamChecks: Check[] = [
  {
    name: 'team',
    figures: ['teamState', 'size', 'held', 'paid', 'heldInOrders', 'paidInOrders', 'confirmed', 'buyers'],
    // A member of a formed team may have been refunded since, so those are counted by their confirmations.
    sql: (within) => `
      SELECT campaign_id, id, state, size, held, paid, in_holds, in_payments, confirmed, buyers FROM (
        SELECT t.campaign_id, t.id, t.state, t.size, t.held, t.paid, t.due_at,
          ${countIf("o.state = 'held'")} AS in_holds, ${countIf("o.state = 'paid'")} AS in_payments,
          count(o.confirmed_at) AS confirmed, count(DISTINCT CASE WHEN ${active} THEN o.buyer_id END) AS buyers
        FROM onrush_teams t LEFT JOIN onrush_orders o ON o.team_id = t.id
        WHERE ${within('t.campaign_id')} GROUP BY t.id, t.campaign_id, t.state, t.size, t.held, t.paid, t.due_at
      ) seats
      WHERE buyers <> in_holds + in_payments OR buyers > size OR CASE state
        WHEN 'open' THEN held <> in_holds OR paid <> in_payments OR paid = size OR buyers = 0 OR confirmed > 0 OR due_at IS NULL
        WHEN 'formed' THEN confirmed <> size OR in_holds > 0
        ELSE buyers > 0 OR confirmed > 0
      END`,
    explain: (state, size, held, paid, inHolds, inPayments, confirmed, buyers) =>
      `This ${state} team of ${size} counts ${held} held and ${paid} paid seats. ` +
      `Its orders say ${inHolds} held, ${inPayments} paid and ${confirmed} confirmed, among ${buyers} buyers.`,
  },
  {
    name: 'seat',
    figures: ['teamId'],
    sql: (within) => `
      SELECT o.campaign_id, o.id, o.team_id FROM onrush_orders o LEFT JOIN onrush_teams t ON t.id = o.team_id
      WHERE o.team_id IS NOT NULL AND t.id IS NULL AND ${within('o.campaign_id')}`,
    explain: (teamId) => `The order's team ${teamId} does not exist.`,
  },
];
