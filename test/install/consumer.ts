// A user's program. It is compiled against the packed package, under `strict`, and then run.
import { type Client, createClient, eachEntry, signBuyerToken, unwrap, verifyWebhook } from 'onrush/client';

export async function rightUses(onrush: Client): Promise<(string | number)[]> {
  const seen: (string | number)[] = [];
  const items = [{ sku: '42', price: 9900, stock: 1 }];
  const sale = { kind: 'flash_sale', title: 'Shoes', currency: 'CNY', startsAt: '', endsAt: '', items } as const;
  seen.push(unwrap(await onrush.createCampaign({ ...sale, protection: { captcha: 'pow' } })).version);
  const won = await onrush.buy('shoes', { buyerId: 7 });
  seen.push(won.ok ? won.data.amount : won.code);
  for await (const order of eachEntry((after) => onrush.listOrders({ after, limit: 5 })))
    seen.push(unwrap(order).buyerId);
  for (const event of unwrap(verifyWebhook('', '', {}))) if (event.type === 'refund.due') seen.push(event.data.reason);
  return seen;
}

export async function mistakes(onrush: Client): Promise<unknown[]> {
  const claimed = await onrush.claim('shoes');
  const sale = { kind: 'flash_sale', title: 'Shoes', currency: 'CNY', startsAt: '', endsAt: '' } as const;
  return [
    // @ts-expect-error It may be a refusal.
    claimed.data,
    // @ts-expect-error It may be a ticket.
    unwrap(claimed).amount,
    // @ts-expect-error There is no such code.
    !claimed.ok && claimed.code === 'soldout',
    // @ts-expect-error The entries of a list are typed.
    onrush.createCampaign({ ...sale, items: [{ sku: '42', price: '99.00', stock: 1 }] }),
    // @ts-expect-error A time is text.
    onrush.editCampaign('shoes', { endsAt: 0 }),
    // @ts-expect-error Each claim needs its buyer.
    onrush.claimInBulk('shoes', { claims: [{ sku: '42' }] }),
    // @ts-expect-error A limit is a number.
    onrush.listOrders({ limit: 'ten' }),
    // @ts-expect-error There is no such event.
    onrush.createSubscription({ transport: 'webhook', url: '', types: ['order.shipped'] }),
    // @ts-expect-error The body is missing.
    onrush.payOrder('id'),
    // @ts-expect-error Only some events are about an order.
    unwrap(verifyWebhook('', '', {}))[0].data.buyerId,
  ];
}

const onrush = createClient({ url: 'http://127.0.0.1:7800', token: signBuyerToken('secret', 'ann') });
console.log(typeof onrush.buy);
