import { signBuyerToken, unwrap } from 'onrush/client';
import { describe, expect, test, vi } from 'vitest';
import { startProxy } from '../faults/proxy.js';
import { epochSeconds, signToken } from '../support/buyer-token.js';
import { flashSale } from '../support/campaigns.js';
import { eventually } from '../support/eventually.js';
import { useOnrush } from '../support/running-onrush.js';
import { buyerSecret } from '../support/servers/onrush.js';
import { clientsOf } from './clients.js';

const { url, shop, buyer, open } = clientsOf(useOnrush().servers);

function watch({ onTestFinished }, client, options) {
  const [messages, states] = [[], []];
  const live = client.watchLive({
    onMessage: (message) => messages.push(message),
    onState: (state) => states.push(state),
    ...options,
  });
  onTestFinished(() => live.close());
  const ofType = (wanted) => messages.filter(({ type }) => type === wanted);
  const hears = (type, expected) => eventually(() => ofType(type).at(-1), expected);
  return { live, states, ofType, hears };
}

async function proxied({ onTestFinished }) {
  const proxy = await startProxy(url());
  onTestFinished(proxy.close);
  return proxy;
}

const expiredToken = () => signToken({ sub: 'ann', exp: epochSeconds(-60) });

describe.concurrent('live updates', () => {
  test('after a lost connection, the buyer and the subscriptions are as they were', async (context) => {
    const [kept, left] = await Promise.all([open(flashSale()), open(flashSale())]);
    const proxy = await proxied(context);
    const client = buyer('ann', { url: proxy.url });
    const { live, states, ofType, hears } = watch(context, client, { campaignIds: ['missing', left] });
    await hears('snapshot', { campaign: { id: left } });
    live.unsubscribe(left);
    live.subscribe(kept);
    await hears('snapshot', { campaign: { id: kept }, orders: [] });

    proxy.close();
    const { id } = unwrap(await buyer('ann').claim(kept));
    await proxy.open();
    await hears('snapshot', { orders: [{ id }] });
    await shop().payOrder(id, { reference: 'r', amount: 9900 });
    await hears('order', { order: { id, state: 'paid' } });
    expect(ofType('snapshot').map(({ campaign }) => campaign.id)).toEqual([left, kept, kept]);
    expect(ofType('error')).toMatchObject([{ code: 'not_found', campaignId: 'missing' }]);
    live.close();
    expect(states).toEqual(['open', 'reconnecting', 'open', 'closed']);
  });

  test('a connection that falls silent is replaced', async (context) => {
    const id = await open(flashSale());
    const proxy = await proxied(context);
    const trapped = proxy.trap('GET /v1/live');
    const { states, hears } = watch(context, shop({ url: proxy.url }), { campaignIds: [id], silenceMs: 2000 });
    const link = await trapped;
    link.deliverRequests();
    link.deliverReplies();
    await hears('snapshot', { campaign: { id } });
    link.hold();
    await buyer('ann').claim(id);
    await hears('snapshot', { campaign: { items: [{ held: 1 }] } });
    expect(states).toContain('reconnecting');
  });

  test('an expired token is renewed, also if the first try at that fails', async (context) => {
    const token = vi.fn(async () => signBuyerToken(buyerSecret, 'ann'));
    token.mockResolvedValueOnce(expiredToken()).mockRejectedValueOnce(new Error('The shop is away.'));
    await watch(context, shop({ token })).hears('authenticated', { buyerId: 'ann' });
    expect(token).toHaveBeenCalledTimes(3);
  });

  test('an expired token that cannot be renewed closes it', async (context) => {
    const { states, ofType } = watch(context, shop({ token: expiredToken() }));
    await eventually(() => states, ['open', 'closed']);
    expect(ofType('error')).toMatchObject([{ code: 'unauthorized' }]);
  });
});
