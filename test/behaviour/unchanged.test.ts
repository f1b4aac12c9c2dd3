import { describe, expect, test } from 'vitest';
import { answerWith, subscribe, useReceivers } from '../notifications/receivers.js';
import { flashSale, redPacket } from '../support/campaigns.js';
import { type Answer, bodyOf, Client, outcomeOf, withKey } from '../support/client.js';
import { pluck } from '../support/entries.js';
import { behindProxy, invite, newKey, newOperator } from '../support/operators.js';
import { useOnrush } from '../support/running-onrush.js';

const { shop } = useOnrush({ env: behindProxy });
const startReceiver = useReceivers();

const sale = () => shop.create(flashSale());
const hold = async () => shop.win(await sale(), { buyerId: 'ann' });
const paid = async () => shop.sell(await sale());
const audience = (id: string) => bodyOf(shop.put(`/v1/audiences/${id}`, { buyerIds: ['ann'] }));
const webhook = async () => ({ transport: 'webhook', url: (await startReceiver()).url, types: ['team.failed'] });

/** What each call needs, and the call. */
// biome-ignore lint/suspicious/noExplicitAny: each has its own subject
const calls: Record<string, [prepare: () => unknown, call: (by: Client, subject: any) => Promise<Answer>]> = {
  claim: [sale, (by, one) => by.claim(one, { buyerId: 'ann' }, withKey('same'))],
  claimInBulk: [
    sale,
    (by, { id }) => by.post(`/v1/campaigns/${id}/bulk-claims`, { claims: [{ buyerId: 'ann', idempotencyKey: 'k' }] }),
  ],
  payOrder: [hold, (by, order) => by.pay(order)],
  cancelOrder: [hold, (by, order) => by.cancel(order)],
  refundOrder: [paid, (by, order) => by.refund(order, true)],
  completeRefund: [
    async () => (await bodyOf(shop.refund(await paid(), true))).refund,
    (by, { id }) => by.post(`/v1/refunds/${id}/complete`, { reference: 'back' }),
  ],
  settleOrder: [
    async () => shop.win(await shop.create(redPacket()), { buyerId: 'ann' }),
    (by, share) => by.settle(share),
  ],
  createCampaign: [flashSale, (by, body) => by.post('/v1/campaigns', body, withKey('same'))],
  editCampaign: [sale, (by, one) => by.edit(one, { paused: true })],
  editItem: [sale, (by, { id }) => by.patch(`/v1/campaigns/${id}/items/42`, { price: 1 })],
  changeStock: [sale, (by, one) => by.changeStock(one, 1, withKey('same'))],
  importItems: [sale, (by, { id }) => by.post(`/v1/campaigns/${id}/import`, Buffer.from('sku,price,stock\n7,1,1\n'))],
  voidCampaign: [sale, (by, one) => by.void(one, true)],
  removeRehearsal: [
    async () => bodyOf(shop.post('/v1/rehearsals', { campaignId: (await sale()).id }), 201),
    (by, { id }) => by.delete(`/v1/rehearsals/${id}`),
  ],
  addAudienceMembers: [() => audience('more'), (by) => by.post('/v1/audiences/more/add', { buyerIds: ['bob'] })],
  removeAudienceMembers: [() => audience('less'), (by) => by.post('/v1/audiences/less/remove', { buyerIds: ['ann'] })],
  editSettings: [() => {}, (by) => by.patch('/v1/settings', { blockedChannels: ['shut'] })],
  createSubscription: [webhook, (by, body) => by.post('/v1/subscriptions', body, withKey('same'))],
  editSubscription: [async () => subscribe(shop, await webhook()), (by, { path }) => by.patch(path, { paused: true })],
  createKey: [() => {}, (by) => by.post('/v1/keys', { name: 'once', scopes: ['read'] }, withKey('same'))],
  editOperator: [() => invite(shop, 'viewer'), (by, { id }) => by.patch(`/v1/operators/${id}`, { role: 'editor' })],
};

describe('a call that finds its work done', () => {
  let owner: Awaited<ReturnType<typeof newOperator>>;

  test.for(Object.keys(calls))('%s says so in a header, and is no deed in the log', async (operation) => {
    owner ??= await newOperator(shop, 'owner');
    const [prepare, call] = calls[operation];
    const subject = await prepare();
    const [first, second] = [await call(owner.browser, subject), await call(owner.browser, subject)];
    expect([first, second].map(({ headers }) => headers.get('onrush-unchanged'))).toEqual([null, 'true']);
    expect(second.status).toBe(first.status === 201 ? 200 : first.status);
    if (operation !== 'importItems')
      expect(second.body).toEqual(operation === 'payOrder' ? { ...first.body, replayed: true } : first.body);
    expect(await shop.list('/v1/activity', { actorId: owner.id, operation })).toHaveLength(1);
  });

  test('is not taken for one that only looks like it', async () => {
    const order = await paid();
    const voided = await bodyOf(shop.void(await sale(), false));
    for (const answer of [await shop.pay(order, { reference: 'another' }), await shop.void(voided, true)])
      expect([answer.status, answer.headers.get('onrush-unchanged')]).toEqual([200, null]);
  });
});

test('a repeated creation gives the secret again, to the same caller and the same request alone', async () => {
  const body = { name: 'till', scopes: ['read'] };
  const create = (by: Client, request = body) => by.post('/v1/keys', request, withKey('lost'));
  const answers = await Promise.all([create(shop), create(shop)]);
  expect(pluck(answers, 'status').sort()).toEqual([200, 201]);
  const [{ body: made }, { body: again }] = answers;
  expect(again).toEqual(made);
  expect(await outcomeOf(new Client(shop.server, again.secret).get('/v1/orders'))).toBe(200);
  expect(await outcomeOf(create(shop, { ...body, scopes: ['admin'] }))).toBe('key_reused');
  expect((await bodyOf(create((await newKey(shop, 'admin')).client), 201)).secret).not.toBe(made.secret);
  await bodyOf(shop.delete(`/v1/keys/${made.id}`), 204);
  expect((await bodyOf(create(shop), 201)).secret).not.toBe(made.secret);

  await bodyOf(shop.post('/v1/subscriptions', await webhook(), withKey('hook')), 201);
  expect(await outcomeOf(shop.post('/v1/subscriptions', await webhook(), withKey('hook')))).toBe('key_reused');
});

test('the log names what was changed, also once it is gone, and never by a secret address', async () => {
  const [key, operator, campaign] = [await newKey(shop, 'read'), await invite(shop, 'viewer', 'mei'), await sale()];
  const { url } = await startReceiver();
  const hook = await subscribe(shop, { url }, campaign);
  for (const path of [`/v1/keys/${key.id}`, `/v1/operators/${operator.id}`, hook.path])
    await bodyOf(shop.delete(path), 204);
  await bodyOf(shop.edit(campaign, { title: 'Renamed' }));
  const namesOf = async (resource: string) => pluck(await shop.list('/v1/activity', { resource }), 'resourceName');
  expect(await namesOf(`keys/${key.id}`)).toEqual(['read', 'read']);
  expect(await namesOf(`operators/${operator.id}`)).toEqual(['mei', 'mei']);
  expect(await namesOf(`subscriptions/${hook.id}`)).toEqual(Array(2).fill(new URL(url).origin));
  expect(await namesOf(`campaigns/${campaign.id}`)).toEqual([campaign.title, 'Renamed']);
});

test("a subscription's health tells of its last success, its failures, its wait and its unknown campaigns", async () => {
  const receiver = await startReceiver();
  const hook = await subscribe(shop, { url: receiver.url });
  const health = async () => (await shop.read(hook.path)).health;
  await hook.edit({ campaignIds: [hook.campaign.id, 'mistyped'] });
  expect(await health()).toMatchObject({ lastSuccessAt: null, failingSince: null, unknownCampaignIds: ['mistyped'] });
  const idle = await shop.post(`${hook.path}/replay`);
  expect([idle.body, idle.headers.get('onrush-unchanged')]).toEqual([{ replayed: 0 }, 'true']);

  await hook.hold();
  await expect.poll(health).toMatchObject({ lastSuccessAt: expect.any(String), waitingSince: null });
  const { lastSuccessAt } = await health();
  receiver.answer = answerWith(500);
  await hook.hold();
  await expect.poll(health).toMatchObject({ failingSince: expect.any(String), hasDeadDeliveries: false });
  await hook.edit({ paused: true });
  const [waiting] = await hook.hold();
  expect(await health()).toMatchObject({
    lastSuccessAt,
    waitingSince: expect.toSatisfy((at) => at <= waiting.createdAt),
  });
  expect(await hook.replay()).toEqual({ replayed: 1, paused: true });
});
