import assert from 'node:assert/strict';
import { bodyOf, callersOf, withKey } from '../support/client.js';
import { EventFeed } from '../support/event-feed.js';
import type { Clients } from './clients.js';
import { until } from './patience.js';

/** Buys what should be left of a campaign, through its usual intake. Gives the answer to one more claim. */
async function buyUp(clients: Clients, campaign, orders): Promise<string> {
  const shopDoes = (call) => bodyOf(clients.ask(0, ({ shop }) => call(shop)));
  const own = orders.filter(({ campaignId }) => campaignId === campaign.id);
  let quantities: (number | undefined)[];
  if (campaign.kind === 'red_packet') {
    quantities = Array(Math.max(0, campaign.shares - own.length)).fill(undefined);
  } else {
    const longer = { payWithinSeconds: 3600, formWithinSeconds: campaign.teamSize && 3600 };
    await shopDoes((shop) => shop.edit(campaign, longer));
    // A team opens only if it leaves a unit for each other seat. A second member takes those.
    const added = campaign.teamSize ?? 0;
    if (added > 0) await shopDoes((shop) => shop.changeStock(campaign, added, withKey('last team')));
    const kept = own.filter(({ state }) => state === 'paid').reduce((sum, { quantity }) => sum + quantity, 0);
    const left = campaign.items[0].stock - kept;
    quantities = added > 0 ? [left + 1, added - 1] : [left].filter((units) => units > 0);
  }
  let teamId: string | undefined;
  for (const quantity of quantities) {
    const claim = () => clients.claim(0, campaign, { quantity, teamId });
    let { code, order } = await claim();
    // A ticket that timed out says nothing of the stock.
    if (code === 'busy') ({ code, order } = await claim());
    teamId = order?.teamId;
    // A repeat's ticket is refused like this when the first attempt has won.
    if (code && code !== 'already_exists') return `${code}, with ${quantity ?? 'shares'} unsold`;
  }
  return (await clients.claim(1, campaign, { teamId })).code ?? 'a win, with nothing left';
}

/**
 * For when the load and the faults are over. Lets every deadline pass, buys up what is left, and reads all that Onrush
 * has stored. `subscribers` are given time to catch up with the feed.
 */
export async function gatherEvidence(server: { url: string }, clients: Clients, subscribers) {
  const { record } = clients;
  const { shop } = callersOf(server);
  const list = (what: string) => until(`${what} were listed`, () => shop.list(`/v1/${what}`));
  const isOpen = ({ state, confirmedAt }) => state === 'held' || (state === 'paid' && !confirmedAt);
  const noneIsOpen = async () => {
    const orders = await shop.list('/v1/orders');
    assert.deepEqual(orders.filter(isOpen), []);
    return orders;
  };
  const closed = await until('every hold and team had come to an end', noneIsOpen, 1000);
  const afterBuyingUp = new Map<string, string>();
  for (const campaign of record.campaigns) afterBuyingUp.set(campaign.id, await buyUp(clients, campaign, closed));

  const [orders, payments, refunds] = [await list('orders'), await list('payments'), await list('refunds')];
  const events = new EventFeed(shop);
  const readFeed = () => until('the feed was read', () => events.all());
  const feed = await readFeed();
  const caughtUp = ({ arrived }) => {
    const ids = new Set(arrived.map(({ id }) => id));
    return feed.every(({ id }) => ids.has(id));
  };
  // The checks name what is missing.
  await until('all had arrived', () => assert(subscribers.every(caughtUp))).catch(() => {});
  const arrived = Object.fromEntries(subscribers.map((one) => [one.subscription.transport, [...one.arrived]]));
  const laterFeed = await readFeed();
  const audit = await until('the audit had run', () => shop.read('/v1/audit'));
  return { record, afterBuyingUp, orders, payments, refunds, feed, arrived, laterFeed, audit };
}

export type Evidence = Awaited<ReturnType<typeof gatherEvidence>>;
