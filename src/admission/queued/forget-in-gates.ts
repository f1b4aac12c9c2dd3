import { backgroundOf } from '../../database/background-share.js';
import { ticketEndingOf } from '../../rules/orders/erased-ticket.js';
import type { Gate } from './gate.js';

const literally = (text: string): string => text.replace(/[\\*?[\]]/g, '\\$&');

/** Takes a buyer out of the notes that `admit.lua` describes. A gate outlives its campaign, so Redis itself is searched. */
export async function forgetInGates(gate: Gate, buyerId: string, stopping: AbortSignal): Promise<void> {
  const { redis } = gate;
  const inTurn = <Result>(slice: () => Promise<Result>): Promise<Result> => {
    stopping.throwIfAborted();
    return backgroundOf(gate.ledger.database).take(slice, stopping);
  };

  async function fieldsLike(notes: string, pattern: string): Promise<string[]> {
    const fields: string[] = [];
    let cursor = '0';
    do {
      const [next, pairs] = await inTurn(() =>
        redis.run((client) => client.hscan(notes, cursor, 'MATCH', pattern, 'COUNT', 1000)),
      );
      fields.push(...pairs.filter((_, place) => place % 2 === 0));
      cursor = next;
    } while (cursor !== '0');
    return fields;
  }

  async function forgetIn(notes: string): Promise<void> {
    const ofBuyer = `buyer ${buyerId}`;
    if (!(await redis.run((client) => client.hexists(notes, ofBuyer)))) return;
    const ofTickets = await fieldsLike(notes, `ticket *${ticketEndingOf(buyerId)}`);
    for (const ticket of ofTickets.flatMap((field) => gate.ledger.tickets.read(field.slice('ticket '.length)) ?? []))
      await gate.settleOrFail(ticket.campaignId, [ticket]);
    const ofKeys = await fieldsLike(notes, `key ${literally(buyerId)}\n*`);
    await redis.run((client) => client.hdel(notes, ...ofTickets, ...ofKeys, ofBuyer));
  }

  const pages = redis.keysLike('gate:*', 'notes');
  for (let page = await pages.next(); !page.done; page = await inTurn(() => pages.next()))
    for (const notes of page.value) await forgetIn(notes);
}
