import { type Check, countIf, sumIf, type Within } from '../../../rules/check.js';

/** For each item and number of units, the places of the first entry that waits and of the last that has won. */
const ends = (within: Within): string => `
  SELECT campaign_id, sku, quantity, min(CASE WHEN state = 'waiting' THEN place END) AS first_waiting,
    min(CASE WHEN state = 'waiting' THEN created_at END) AS waiting_since, max(CASE WHEN state = 'won' THEN place END) AS last_won
  FROM onrush_entries WHERE place > 0 AND ${within('campaign_id')} GROUP BY campaign_id, sku, quantity`;

/** A wave with an audience or a limit may rightly put an entry off. */
const withoutChoosyWaves = (campaignId: string): string => `NOT EXISTS (
  SELECT 1 FROM onrush_waves w WHERE w.campaign_id = ${campaignId} AND w.started = 1
    AND (w.audience_id IS NOT NULL OR w.per_buyer_limit IS NOT NULL))`;

/** MySQL reads two backslashes as one, and the others do not. */
const backslash = "SUBSTR('\\\\', 1, 1)";
const skuInJson = `REPLACE(REPLACE(a.sku, ${backslash}, CONCAT(${backslash}, ${backslash})), '"', CONCAT(${backslash}, '"'))`;

/**
 * Of the line `a`. A campaign that has work left is due, and one that the kill switch holds up is due within a second. A line
 * that was held up until its wave closed keeps its units for the next.
 */
const isServed = (clock: string): string => `EXISTS (
  SELECT 1 FROM onrush_campaigns c WHERE c.id = a.campaign_id
    AND c.paused = 0 AND c.ended = 0 AND c.awaits_start = 0 AND c.due_at > ${clock} + 1000)
  AND (NOT EXISTS (SELECT 1 FROM onrush_waves w WHERE w.campaign_id = a.campaign_id) OR EXISTS (
    SELECT 1 FROM onrush_waves w WHERE w.campaign_id = a.campaign_id AND w.started = 1 AND w.ends_at > ${clock}
      AND w.audience_id IS NULL AND w.per_buyer_limit IS NULL
      AND (w.items IS NULL OR LENGTH(REPLACE(w.items, CONCAT('"sku":"', ${skuInJson}, '"'), '')) < LENGTH(w.items))))`;

export const entryChecks: Check[] = [
  {
    name: 'line',
    figures: ['entered', 'won', 'gone', 'entries', 'wonInEntries', 'goneInEntries'],
    sql: (within) => `
      SELECT campaign_id, sku, sum(entered), sum(won), sum(gone), sum(e_entered), sum(e_won), sum(e_gone) FROM (
        SELECT campaign_id, sku, entered, won, withdrawn, lost, placed, unmet_units AS unmet, 0 AS gone, 0 AS e_entered,
          0 AS e_won, 0 AS e_gone, 0 AS gaps FROM onrush_lines WHERE ${within('campaign_id')}
        UNION ALL
        SELECT campaign_id, sku, 0, 0, 0, 0, 0, 0, gone, 0, 0, 0, 0 FROM onrush_stretches WHERE ${within('campaign_id')}
        UNION ALL
        SELECT campaign_id, sku, 0, 0, -${countIf("state = 'withdrawn'")}, -${countIf("state = 'lost'")}, -${countIf('place > 0')},
          -COALESCE(${sumIf("state = 'waiting' OR code = 'ended'", 'quantity')}, 0), 0, count(*), ${countIf("state = 'won'")},
          ${countIf("place > 0 AND state <> 'waiting'")}, COALESCE(max(place), 0) - ${countIf('place > 0')}
        FROM onrush_entries WHERE ${within('campaign_id')} GROUP BY campaign_id, sku
      ) sides GROUP BY campaign_id, sku
      HAVING sum(entered) <> sum(e_entered) OR sum(won) <> sum(e_won) OR sum(gone) <> sum(e_gone)
        OR sum(withdrawn) <> 0 OR sum(lost) <> 0 OR sum(placed) <> 0 OR sum(unmet) <> 0 OR sum(gaps) <> 0`,
    explain: (entered, won, gone, entries, wonInEntries, goneInEntries) =>
      `The line's counts differ from its entries. It counts ${entered} entries, ${won} wins and ${gone} places that were left; ` +
      `its entries say ${entries}, ${wonInEntries} and ${goneInEntries}.`,
  },
  {
    name: 'entry_order',
    figures: ['entryState'],
    sql: (within) => `
      SELECT e.campaign_id, e.id, e.state FROM onrush_entries e LEFT JOIN onrush_orders o ON o.id = e.order_id
      WHERE (e.state = 'won' OR e.order_id IS NOT NULL) AND ${within('e.campaign_id')} AND (e.state <> 'won' OR o.id IS NULL
        OR o.campaign_id <> e.campaign_id OR o.sku <> e.sku OR o.quantity <> e.quantity)`,
    explain: (state) =>
      `This entry is ${state}, and its order does not match: a winner has one for just what it asked, and no other has any.`,
  },
  {
    name: 'line_passed',
    figures: ['waitingPlace', 'wonPlace'],
    sql: (within, _, clock) => `
      SELECT a.campaign_id, a.sku, a.first_waiting, b.last_won FROM (${ends(within)}) a
      JOIN (${ends(within)}) b ON b.campaign_id = a.campaign_id AND b.sku = a.sku
      WHERE b.quantity >= a.quantity AND b.last_won > a.first_waiting
        AND ${withoutChoosyWaves('a.campaign_id')} AND ${isServed(clock)}`,
    explain: (waiting, won) =>
      `The entry at place ${won} has won, while the one at place ${waiting} waits for no more units.`,
  },
  {
    name: 'line_jumped',
    figures: ['waitingPlace'],
    sql: (within, _, clock) => `
      SELECT o.campaign_id, o.id, min(a.first_waiting) FROM (${ends(within)}) a
      JOIN onrush_orders o ON o.campaign_id = a.campaign_id AND o.sku = a.sku
      WHERE o.quantity >= a.quantity AND o.created_at > a.waiting_since AND o.state <> 'refused'
        AND ${withoutChoosyWaves('a.campaign_id')} AND o.id NOT IN (
          SELECT e.order_id FROM onrush_entries e WHERE e.buyer_id = o.buyer_id AND e.campaign_id = o.campaign_id AND e.order_id IS NOT NULL)
        AND ${isServed(clock)}
      GROUP BY o.campaign_id, o.id`,
    explain: (waiting) =>
      `This order was claimed while the entry at place ${waiting} was waiting for no more units, and it still waits.`,
  },
  {
    name: 'line_idle',
    figures: ['available', 'quantity'],
    sql: (within, _, clock) => `
      SELECT a.campaign_id, a.sku, i.stock - i.unreleased - i.held - i.sold, a.quantity FROM (${ends(within)}) a
      JOIN onrush_items i ON i.campaign_id = a.campaign_id AND i.sku = a.sku
      WHERE a.first_waiting IS NOT NULL AND a.quantity <= i.stock - i.unreleased - i.held - i.sold
        AND ${isServed(clock)}`,
    explain: (available, quantity) => `${available} units are available, while an entry waits for ${quantity}.`,
  },
];
