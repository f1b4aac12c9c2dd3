import type { Check } from '../../rules/check.js';

export const packetChecks: Check[] = [
  {
    name: 'stock',
    figures: ['total', 'awarded', 'returned', 'awardedInOrders', 'returnedInRefunds'],
    // It starts from the campaigns, so that a packet with no row for its money shows too. The LIMIT has each sum made once.
    sql: (within) => `
      SELECT campaign_id, '', fund, awarded, returned, in_shares, in_refunds FROM (
        SELECT c.id AS campaign_id, COALESCE(fund, 0) AS fund, COALESCE(awarded, 0) AS awarded,
          COALESCE(returned, 0) AS returned,
          (SELECT min(stock - sold) FROM onrush_items i WHERE i.campaign_id = c.id) AS shares_left,
          (SELECT COALESCE(sum(amount), 0) FROM onrush_orders o
            WHERE o.campaign_id = c.id AND (o.state IN ('awarded', 'settled')) IS TRUE) AS in_shares,
          (SELECT COALESCE(sum(amount), 0) FROM onrush_refunds r
            WHERE r.campaign_id = c.id AND (r.order_id IS NULL) IS TRUE) AS in_refunds
        FROM onrush_campaigns c LEFT JOIN onrush_packets p ON p.campaign_id = c.id
        WHERE c.kind = 'red_packet' AND ${within('c.id')} LIMIT ${Number.MAX_SAFE_INTEGER}
      ) money
      WHERE fund = 0 OR awarded <> in_shares OR returned <> in_refunds OR in_shares + in_refunds > fund
        OR ((shares_left = 0 OR in_refunds > 0) AND in_shares + in_refunds < fund)`,
    explain: (fund, awarded, returned, inShares, inRefunds) =>
      `Of a total of ${fund}, the counters say ${awarded} awarded and ${returned} returned; the rows say ${inShares} and ${inRefunds}.`,
  },
  {
    name: 'packet_remainder',
    figures: ['remainder'],
    sql: (within) => `
      SELECT p.campaign_id, '', fund - awarded - returned FROM onrush_packets p JOIN onrush_campaigns c ON c.id = p.campaign_id
      WHERE c.ended = 1 AND fund > awarded + returned AND ${within('p.campaign_id')}`,
    explain: (amount) => `The packet has ended, and ${amount} of it is neither awarded nor returned.`,
  },
];
