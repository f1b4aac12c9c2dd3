import { expect, test } from 'vitest';
import { flashSale } from '../support/campaigns.js';
import { bodyOf, outcomeOf, withKey } from '../support/client.js';
import { eventually } from '../support/eventually.js';
import { useRedis } from '../support/optional-redis.js';
import { answerWork, challengeOf, passOf, withRoom } from '../support/protection.js';
import { useOnrush } from '../support/running-onrush.js';

const { env } = useRedis();
const { shop, buyer } = useOnrush({ env });

test('only a buyer who has come through captcha and line gets a ticket, and a retry needs no pass', async () => {
  const sale = await shop.create(flashSale({ intake: 'queued', ...withRoom(1000, { captcha: 'pow' }) }));
  const [alice, key] = [buyer(), withKey()];
  expect(await outcomeOf(alice.claim(sale))).toBe('pass_required');
  const { path } = await passOf(alice, sale, answerWork(await challengeOf(alice, sale)));
  const ticket = await bodyOf(alice.post(path, {}, key), 202);
  await eventually(() => alice.order(ticket), { state: 'held' });
  expect(await alice.claim(sale, {}, key)).toMatchObject({ status: 200, body: { id: ticket.id } });
  expect(await outcomeOf(buyer().post(path))).toBe('pass_required');
  expect(await shop.stock(sale)).toEqual({ available: 9, held: 1, sold: 0 });
});
