import { expect, test } from 'vitest';
import { inSeconds, redPacket } from '../support/campaigns.js';
import { pluck, sumOf } from '../support/entries.js';
import { clockReaches, tally, useTwoProcesses } from './crowd.js';

const { shop, atOnce } = useTwoProcesses();

const amountOf = (orders) => sumOf(pluck(orders, 'amount'));
const ordersOf = (answers) => answers.filter(({ status }) => status === 201).map(({ body }) => body);

test('a crowd gets exactly the shares of a packet, and they add up to its total', async () => {
  const packet = await shop.create(redPacket({ total: 1000, shares: 30 }));
  const answers = await atOnce(100, ({ buyer }) => buyer().claim(packet));
  expect(tally(answers)).toEqual({ 201: 30, sold_out: 70 });
  expect(amountOf(ordersOf(answers))).toBe(1000);
});

test('one buyer with 20 claims at once gets one share, and is told of it each time', async () => {
  const packet = await shop.create(redPacket());
  const answers = await atOnce(20, ({ buyer }) => buyer('alice').claim(packet));
  expect(tally(answers)).toEqual({ 201: 1, 200: 19 });
  for (const { body } of answers) expect(body).toEqual(answers[0].body);
});

test('when claims race the expiry, the shares and one refund add up to the total', async () => {
  const total = 10_000_000;
  const packet = await shop.create(redPacket({ total, shares: 100_000, endsAt: inSeconds(2) }));
  await clockReaches(packet.endsAt, -300);
  const answers = [];
  await atOnce(20, async ({ buyer }) => {
    let answer = { status: 201 };
    while (answer.status === 201) {
      answer = await buyer().claim(packet);
      answers.push(answer);
    }
  });
  const orders = ordersOf(answers);
  expect(tally(answers)).toMatchObject({ ended: 20 });
  expect(orders.filter(({ createdAt }) => createdAt >= packet.endsAt)).toEqual([]);
  await expect.poll(() => shop.refunds(packet)).toMatchObject([{ amount: total - amountOf(orders) }]);
});
