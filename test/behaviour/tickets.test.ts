import { randomUUID } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { flashSale } from '../support/campaigns.js';
import { bodyOf, outcomeOf } from '../support/client.js';
import { idsOf } from '../support/entries.js';
import { useOnrush } from '../support/running-onrush.js';
import { oldTicket } from '../support/signed-tickets.js';

// These tickets have no message in any queue, as if it had been lost.
const { shop, buyer, events, database } = useOnrush();
const sign = (sale, buyerId, ageSeconds = 0) => oldTicket(database, sale, buyerId, ageSeconds);
const queuedSale = (fields = {}) => shop.create(flashSale({ intake: 'queued', ...fields }));

describe.concurrent('a ticket with no row', () => {
  test('reads as queued, is in no list, and cannot be paid or refunded', async () => {
    const sale = await queuedSale();
    const ticket = await sign(sale, 'alice');
    expect(await buyer('alice').order(ticket)).toMatchObject({ id: ticket.id, state: 'queued' });
    expect(await outcomeOf(shop.pay({ ...ticket, amount: 9900 }))).toBe('wrong_state');
    expect(await outcomeOf(shop.refund(ticket, true))).toBe('wrong_state');
    expect(await shop.list('/v1/orders', { campaignId: sale.id })).toEqual([]);
  });

  test('is refused once, by the first read after its deadline', async () => {
    const sale = await queuedSale();
    const ticket = await sign(sale, 'alice', 61);
    expect(await outcomeOf(buyer('bob').get(`/v1/orders/${ticket.id}`))).toBe('not_found');
    const reads = await Promise.all([shop, buyer('alice'), shop, buyer('alice')].map((one) => one.order(ticket)));
    const createdAt = new Date(ticket.issuedAt).toISOString();
    for (const read of reads) expect(read).toMatchObject({ state: 'refused', code: 'busy', sku: null, createdAt });
    expect(await events.typesOf(sale)).toEqual(['campaign.created', 'campaign.started', 'order.refused']);
  });

  test('is not read by later claims once it has been refused', async () => {
    const sale = await queuedSale();
    const { id } = await bodyOf(buyer('carol').cancel(await sign(sale, 'carol')));
    // A claim that read the row would fail on it.
    await database.query(`UPDATE onrush_orders SET refusal = '{' WHERE id = '${id}'`);
    await buyer('carol').win(sale);
    await database.query(`UPDATE onrush_orders SET refusal = '{"code":"cancelled"}' WHERE id = '${id}'`);
  });

  test('is refused by a cancel, which returns no stock and is no unpaid hold', async () => {
    const sale = await queuedSale({ stock: 2, maxUnpaidHolds: 1 });
    await shop.win(sale, { buyerId: 'bob' });
    const ticket = await sign(sale, 'alice');
    expect(await outcomeOf(buyer('bob').cancel(ticket))).toBe('not_found');
    const cancelled = await bodyOf(buyer('alice').cancel(ticket));
    expect(cancelled).toMatchObject({ id: ticket.id, state: 'refused', code: 'cancelled' });
    expect(await bodyOf(buyer('alice').cancel(ticket))).toEqual(cancelled);
    expect(await shop.stock(sale)).toEqual({ available: 1, held: 1, sold: 0 });
    await buyer('alice').win(sale);
  });
});

describe.concurrent('a refused ticket', () => {
  test('has its money refunded once, under the longest id that there is', async () => {
    const sale = await queuedSale({ id: randomUUID().padEnd(64, 'X') });
    const ticket = { ...(await sign(sale, '买'.repeat(39), 61)), amount: 9900 };
    expect(ticket.id.length).toBeGreaterThan(252);
    const refund = { orderId: ticket.id, amount: 9900, reason: 'order_refused', state: 'due' };
    const pay = (changes = {}) => shop.pay(ticket, { reference: 'late', ...changes });
    expect(await bodyOf(pay())).toMatchObject({ outcome: 'refund_due', replayed: false, refund });
    expect(await bodyOf(pay())).toMatchObject({ outcome: 'refund_due', replayed: true, refund });
    expect(await outcomeOf(pay({ amount: 1 }))).toBe('amount_mismatch');
    expect(await shop.order(ticket)).toMatchObject({ state: 'refused', payments: [{}], refunds: [refund] });
    expect(await shop.list('/v1/payments', { orderId: ticket.id })).toHaveLength(1);
    expect(await shop.stock(sale)).toEqual({ available: 10, held: 0, sold: 0 });
  });

  test('is listed by the time of its issue, serves as a cursor, and outlasts a void', async () => {
    const sale = await queuedSale();
    const tickets = [await sign(sale, 'Zoe', 63), await sign(sale, 'amy', 62), await sign(sale, 'Bob', 61)];
    const order = await shop.win(sale, { buyerId: 'carol' });
    for (const ticket of tickets.toReversed()) await shop.order(ticket);
    await bodyOf(shop.void(sale, true));
    const listed = async (query) => idsOf(await shop.list('/v1/orders', { campaignId: sale.id, limit: 1, ...query }));
    expect(await listed({})).toEqual(idsOf([...tickets, order]));
    expect(await listed({ state: 'refused' })).toEqual(idsOf(tickets));
  });
});
