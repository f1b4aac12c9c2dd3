// Fills a running Onrush with every kind of record in every state. It also runs outside the test runner.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { until } from '../../bench/until.js';
import { briefHolds, flashSale, groupBuy, inSeconds, redPacket, twoItems } from '../support/campaigns.js';
import { bodyOf, type Client, callersOf, withKey } from '../support/client.js';
import { invite, newKey, newOperator } from '../support/operators.js';
import { answerWork, challengeOf, passOf, standingOf, withRoom } from '../support/protection.js';
import { loopback } from '../support/servers/free-port.js';
import { oldTicket } from '../support/signed-tickets.js';

const year = 365 * 86_400;
export const lasting = { endsAt: '2200-01-01T00:00:00Z' };
export const patient = { ...lasting, payWithinSeconds: year };
export const awkward = `𠮷 "a" 'b' \\ ? {c},null `;

/** A paused subscription that has not come to any event keeps them all in the feed, however old they are. */
async function subscribe(shop: Client): Promise<void> {
  const receiver = createServer((_, response) => response.writeHead(500).end(awkward)).listen(0, loopback);
  await once(receiver, 'listening');
  const webhook = { transport: 'webhook', url: `http://${loopback}:${(receiver.address() as AddressInfo).port}` };
  await bodyOf(shop.post('/v1/subscriptions', { ...webhook, paused: true }), 201);
  const failing = await bodyOf(shop.post('/v1/subscriptions', { ...webhook, types: ['campaign.created'] }), 201);
  await shop.create(flashSale({ id: 'scheduled', ...lasting, startsAt: '2199-01-01T00:00:00Z' }));
  await shop.create(flashSale({ id: 'paused', ...lasting, paused: true, intake: 'queued' }));
  await until('both deliveries have failed', async () => (await shop.list('/v1/deliveries')).length === 2);
  await bodyOf(shop.patch(`/v1/subscriptions/${failing.id}`, { paused: true }));
  receiver.close().closeAllConnections();
}

async function sellFlashSales(shop: Client, database: { url: string }): Promise<void> {
  const fields = { id: 'sale', ...patient, title: awkward, metadata: { [awkward]: ['\0\n', 1.5] } };
  const items = [{ sku: '42', title: `${awkward}\n`, price: 100_000_000_000, stock: 100 }];
  const sale = await bodyOf(shop.post('/v1/campaigns', flashSale({ ...fields, items }), withKey('create')), 201);
  await bodyOf(shop.changeStock(sale, 5, withKey('restock')));
  await shop.win(sale, { buyerId: 'holder' }, withKey('cart'));
  await shop.win(sale, { buyerId: awkward, channel: 'app', metadata: { note: awkward } });
  await bodyOf(shop.pay(await shop.sell(sale), { reference: 'second' }));
  const { refund } = await bodyOf(shop.refund(await shop.sell(sale), true));
  await bodyOf(shop.post(`/v1/refunds/${refund.id}/complete`, { reference: 'payout' }));
  await bodyOf(shop.pay(await bodyOf(shop.cancel(await shop.win(sale, { buyerId: 'leaver' })))));
  await bodyOf(shop.pay(await shop.win(sale, { buyerId: 'blocked' }), { channel: 'closed' }));
  const ticket = await shop.order(await oldTicket(database, sale, 'too-late', 120));
  await bodyOf(shop.pay(ticket, { amount: 9900 }));

  const mistake = await shop.create(flashSale({ id: 'voided', items: twoItems }));
  await shop.sell(mistake, { sku: '43' });
  await bodyOf(shop.void(mistake, true));
}

async function sellGroupBuys(shop: Client): Promise<void> {
  const discount = { type: 'percent_off', percent: 20 };
  const group = await shop.create(
    groupBuy({ id: 'group', ...patient, teamSize: 2, formWithinSeconds: year, discount }),
  );
  await shop.sell(group, { teamId: (await shop.sell(group)).teamId });
  await shop.sell(group, { buyerId: 'leader' });
}

async function givePackets(shop: Client): Promise<void> {
  const packet = await shop.create(redPacket({ id: 'packet', ...lasting, senderId: 'sender' }));
  await shop.win(packet, { buyerId: 'lucky' });
  await bodyOf(shop.settle(await shop.win(packet, { buyerId: 'paid-out' })));
  await shop.win(await shop.create(redPacket({ id: 'emptied', ...lasting, shares: 1 })), { buyerId: 'lucky' });
}

async function missDeadlines(shop: Client): Promise<void> {
  const brief = await shop.create(flashSale({ id: 'brief', ...lasting, ...briefHolds, stock: 1 }));
  const lapsed = await shop.win(brief, { buyerId: 'slow' });
  const group = await shop.create(groupBuy({ id: 'short', ...lasting, formWithinSeconds: 1, paymentGraceSeconds: 0 }));
  const member = await shop.win(group, { buyerId: 'alone' });
  await bodyOf(shop.pay(member));
  const packet = await shop.create(
    redPacket({ id: 'ended', senderId: 'sender', endsAt: inSeconds(3600), startsAt: inSeconds(-60) }),
  );
  await bodyOf(shop.edit(packet, { endsAt: inSeconds(-1) }));
  await until('the hold has expired', async () => (await shop.order(lapsed)).state === 'expired');
  await bodyOf(shop.edit(brief, { payWithinSeconds: year }));
  await shop.sell(brief);
  await bodyOf(shop.pay(lapsed));
  await until('the team has failed', async () => (await shop.team(member)).state === 'failed');
  await until('the remainder is due', async () => (await shop.refunds(packet)).length === 1);
}

async function protect({ shop, buyer }: ReturnType<typeof callersOf>): Promise<void> {
  await bodyOf(shop.put('/v1/audiences/members', { buyerIds: ['member', 'Member', 'member ', awkward] }));
  await shop.create(flashSale({ id: 'members-only', ...patient, audience: { id: 'members' } }));
  const line = await shop.create(
    flashSale({ id: 'line', ...lasting, startsAt: '2199-01-01T00:00:00Z', ...withRoom(1) }),
  );
  await standingOf(buyer('early'), line);
  const guarded = await shop.create(flashSale({ id: 'guarded', ...lasting, protection: { captcha: 'pow' } }));
  await passOf(buyer('worker'), guarded, answerWork(await challengeOf(buyer('worker'), guarded)));
}

export async function fillSampleShop(server: { url: string }, database: { url: string }) {
  const callers = callersOf(server);
  const { shop } = callers;
  await bodyOf(shop.patch('/v1/settings', { buyerRate: null, blockedChannels: ['closed'] }));
  await subscribe(shop);
  await Promise.all([sellFlashSales(shop, database), sellGroupBuys(shop), givePackets(shop), missDeadlines(shop)]);
  await protect(callers);
  await invite(shop, 'viewer');
  return { operatorName: (await newOperator(shop, 'owner')).name, keySecret: (await newKey(shop, 'read')).secret };
}

const lists = ['campaigns', 'orders', 'payments', 'refunds', 'audiences', 'subscriptions', 'keys', 'operators'];

/** All that the API shows and that time does not change. */
export async function readSampleShop(shop: Client) {
  const shown = Object.fromEntries(
    await Promise.all(lists.map(async (name) => [name, await shop.list(`/v1/${name}`)])),
  );
  const teamIds = new Set(shown.orders.map(({ teamId }) => teamId).filter(Boolean));
  return {
    ...shown,
    teams: await Promise.all([...teamIds].map((teamId) => shop.team({ teamId }))),
    settings: await shop.read('/v1/settings'),
    events: await shop.read('/v1/events', { limit: 1000 }),
  };
}
