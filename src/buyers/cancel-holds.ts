import { selectText } from '../database/table.js';
import type { Ledger } from '../ledger/ledger.js';
import { Refusal } from '../protocol/problems.js';
import { isUnchanged } from '../protocol/unchanged.js';
import { cancelOrder } from '../rules/orders/close-order.js';
import { orders } from '../rules/orders/order.js';

const atOnce = 500;

/** Gives the ids of the orders that it cancelled. One that is paid meanwhile stays paid. */
export async function cancelHolds(ledger: Ledger, buyerId: string): Promise<string[]> {
  const holds = `SELECT id FROM ${orders.name} WHERE buyer_id = ? AND lapsed = 0 AND CONCAT(state, '') = 'held'`;
  const ids = (await ledger.database.query('read', selectText(holds, buyerId))).sort();
  const cancelled: string[] = [];
  while (ids.length > 0) {
    for (const outcome of await Promise.all(
      ids.splice(0, atOnce).map((id) => ledger.submitOnOrder(cancelOrder, id, undefined)),
    ))
      if (!(outcome instanceof Refusal) && !isUnchanged(outcome)) cancelled.push(outcome.id);
  }
  return cancelled;
}
