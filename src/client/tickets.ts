import type { OrderView, TicketView } from '../protocol/orders.js';
import type { CallOptions } from './operation.js';
import type { Calls } from './operations.js';
import type { Result } from './result.js';
import { backOffMs, pause } from './waiting.js';

export type WaitOptions = Pick<CallOptions, 'signal' | 'timeoutMs' | 'retries'>;

const longestGapMs = 2000;

/** The server decides every ticket by its `decideBy`, so the wait has an end. */
export async function waitForTicket(
  calls: Calls,
  claimed: OrderView | TicketView,
  { signal, timeoutMs, retries }: WaitOptions = {},
): Promise<Result<OrderView>> {
  let order = claimed;
  for (let reads = 0; order.state === 'queued'; reads++) {
    await pause(backOffMs(reads, longestGapMs), signal);
    const read = await calls.getOrder(order.id, { signal, timeoutMs, retries });
    if (!read.ok) return read;
    order = read.data;
  }
  const { code, detail = '', orderIds } = order;
  return order.state === 'refused' && code ? { ok: false, code, detail, orderIds } : { ok: true, data: order };
}
