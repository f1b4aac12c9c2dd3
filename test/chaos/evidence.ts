import assert from 'node:assert/strict';
import { EventFeed } from '../support/event-feed.js';
import { buyUp } from './buy-up.js';
import type { Clients } from './clients.js';
import { until, untilTrue } from './patience.js';
import { isBrief } from './visits.js';

/** The shop's calls with an order's old id still reach it. That tells which alias and which id took whose place. */
async function readErased({ record, shop }: Clients) {
  const erased = [];
  for (const order of record.erasures) {
    const { id, buyerId } = await until('an erased order was read', () => shop.order(order));
    erased.push({ was: { id: order.id, buyerId: order.buyerId }, is: { id, buyerId } });
  }
  return erased;
}

/**
 * For when the load and the faults are over. Lets every deadline pass, buys up what is left, and reads all that Onrush
 * has stored. `subscribers` are given time to catch up with the feed.
 */
export async function gatherEvidence(clients: Clients, subscribers) {
  const { record, shop } = clients;
  const list = (what: string) => until(`${what} were listed`, () => shop.list(`/v1/${what}`));
  const isOpen = ({ state, confirmedAt }) => state === 'held' || (state === 'paid' && !confirmedAt);
  const noneIsOpen = async () => assert.deepEqual((await shop.list('/v1/orders')).filter(isOpen), []);
  await clients.untilAnswered();
  const draws = [];
  for (const id of record.seedHashes.keys()) {
    const drawn = await until(`${id} was drawn`, async () => {
      const draw = await shop.read(`/v1/campaigns/${id}/draw`);
      assert.equal(draw.state, 'drawn');
      return draw;
    });
    draws.push(drawn);
  }
  await until('every hold and team had come to an end', noneIsOpen, 1000);
  const afterBuyingUp = new Map<string, string>();
  for (const campaign of record.campaigns.filter((campaign) => campaign.kind !== 'draw' && !isBrief(campaign)))
    afterBuyingUp.set(campaign.id, await buyUp(clients, campaign));

  const [orders, payments, refunds] = [await list('orders'), await list('payments'), await list('refunds')];
  const [blocks, entries] = [await list('blocks'), await list('entries')];
  const events = new EventFeed(shop);
  const readFeed = () => until('the feed was read', () => events.all());
  const feed = await readFeed();
  const caughtUp = ({ arrived }) => {
    const ids = new Set(arrived.map(({ id }) => id));
    return feed.every(({ id }) => ids.has(id));
  };
  // The checks name what is missing.
  await untilTrue('all had arrived', () => subscribers.every(caughtUp)).catch(() => {});
  const arrived = Object.fromEntries(subscribers.map((one) => [one.subscription.transport, [...one.arrived]]));
  const laterFeed = await readFeed();
  const audit = await until('the audit had run', () => shop.read('/v1/audit'));
  const stored = { orders, payments, refunds, blocks, entries, draws, erased: await readErased(clients) };
  return { record, afterBuyingUp, ...stored, feed, arrived, laterFeed, audit };
}

export type Evidence = Awaited<ReturnType<typeof gatherEvidence>>;
