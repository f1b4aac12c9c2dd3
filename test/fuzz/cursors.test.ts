import fc from 'fast-check';
import { afterAll, beforeAll, expect } from 'vitest';
import { readLine } from '../../src/kinds/sale/entries/entry-queries.js';
import { listOrders, listPayments } from '../../src/ledger/queries/order-queries.js';
import { lineQuery } from '../../src/protocol/entries.js';
import { pageQuery } from '../../src/protocol/pages.js';
import { plainAttempt } from '../simulation/command.js';
import { startForCampaign } from '../simulation/system/one-campaign.js';
import { fuzz, near } from './fuzzing.js';

const start = Date.UTC(2030, 0);
const campaignId = 'sale';
const { database, send } = await startForCampaign(campaignId, start);
afterAll(() => database.close());

beforeAll(async () => {
  const items = [{ sku: 'a', price: 100, stock: 6 }];
  const request = { id: campaignId, kind: 'flash_sale', title: 'Sale', currency: 'CNY', items, waitingList: true };
  await send({ type: 'create', request: { ...request, startsAt: start, endsAt: start + 60_000 }, key: null });
  for (let buyer = 0; buyer < 12; buyer++) {
    // Some share a millisecond.
    database.moveClock(start + Math.floor(buyer / 3));
    const { order } = await send({ type: buyer < 6 ? 'claim' : 'enter', attempt: plainAttempt(`${buyer}`) });
    if (order) await send({ type: 'pay', orderId: order.id, reference: 'paid', amount: 100, blockedChannels: [] });
  }
});

const lists = {
  orders: [pageQuery, (page) => listOrders(database, page)],
  'payments by their time': [pageQuery, (page) => listPayments(database, { ...page, paidFrom: 0 })],
  'a line': [lineQuery, (page) => readLine(database, { ...page, campaignId, sku: 'a' })],
} as const;

const time = start.toString(36).padStart(9, '0');
const cursors = near(fc.constantFrom('3', `${time}001`, `${time}.${time}001`), [...'2z']);

for (const [name, [schema, read]] of Object.entries(lists)) {
  const orders = fc.constantFrom(...(schema === lineQuery ? [{}] : [{ order: 'oldest' }, { order: 'newest' }]));
  const idsFrom = async (query: object): Promise<string[]> => {
    const { data, next } = await read(schema.parse(query));
    return [...data.map(({ id }) => id), ...(next === null ? [] : await idsFrom({ ...query, after: next }))];
  };

  fuzz(
    `any cursor into ${name} is refused, or leads through the rest once`,
    100,
    fc.tuple(cursors, orders, fc.integer({ min: 1, max: 7 })),
    async ([after, order, limit]) => {
      const all = await idsFrom(order);
      expect(all).toHaveLength(6);
      expect(await idsFrom({ ...order, limit })).toEqual(all);
      if (!schema.safeParse({ after }).success) return;
      const rest = await idsFrom({ ...order, limit, after });
      // A line's cursor is a place in it.
      expect(rest).toEqual(
        all.slice(schema === lineQuery ? Number(/^\d+$/.exec(after)?.[0] ?? expect.fail()) : all.length - rest.length),
      );
    },
  );
}
