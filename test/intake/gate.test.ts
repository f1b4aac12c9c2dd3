import { beforeAll, describe, expect, test } from 'vitest';
import { startProxy } from '../faults/proxy.js';
import { tally, times } from '../races/crowd.js';
import { flashSale, scheduled } from '../support/campaigns.js';
import { bodyOf, outcomeOf, withKey } from '../support/client.js';
import { until } from '../support/eventually.js';
import { useOnrush } from '../support/running-onrush.js';
import { oldTicket, secretsOf } from '../support/signed-tickets.js';
import { usualTimeouts } from '../support/timeouts.js';
import { claimToTheEnd, decided, endOf, queuedSale, secondsToDecide, ticketOf, untilTicket } from './claims.js';
import { testOn, untilConnected, useServers } from './deployment.js';

const servers = useServers('redis', { ONRUSH_ROLE: 'api' });
const ownTest = testOn(servers);

async function gateKey(database, { id }, name) {
  return `${(await secretsOf(database)).namespace}:{gate:${id}}:${name}`;
}

describe.concurrent('with no worker, so that tickets stay in the queue', { timeout: 120_000 }, () => {
  const { shop, buyer, second, database, servers: processes } = useOnrush({ processes: 2, env: servers.env });
  beforeAll(() => Promise.all(processes.map(untilConnected)));

  test('only its buyer and the shop can read a ticket, and a forged id is unknown', async () => {
    const ticket = await ticketOf(buyer('alice').claim(await queuedSale(shop)));
    expect(await second.buyer('alice').order(ticket)).toEqual(ticket);
    expect(await second.shop.order(ticket)).toEqual(ticket);
    expect(await outcomeOf(buyer('bob').get(`/v1/orders/${ticket.id}`))).toBe('not_found');
    const { id, campaignId } = ticket;
    const bobs = id.replace(/[^.]+$/, Buffer.from('bob').toString('base64url'));
    for (const forged of [bobs, id.replace(campaignId, 'other'), `1${id.slice(1)}`, id.slice(0, 20) + id.slice(32)]) {
      expect(await outcomeOf(shop.get(`/v1/orders/${forged}`))).toBe('not_found');
      expect(await outcomeOf(shop.cancel({ id: forged }))).toBe('not_found');
    }
  });

  test('a ticket waits until its decideBy, and then reads as busy', async () => {
    const sale = await queuedSale(shop);
    const seconds = secondsToDecide(await ticketOf(buyer().claim(sale)));
    const read = async (buyerId, age) => shop.order(await oldTicket(database, sale, buyerId, age));
    expect(await read('waiting', seconds / 2)).toMatchObject({ state: 'queued' });
    expect(await read('late', seconds + 1)).toMatchObject({ state: 'refused', code: 'busy' });
  });

  test('no more tickets are given than there are units, and the rest are busy, not sold out', async () => {
    const sale = await queuedSale(shop);
    const answers = await times(40, (place) => (place % 2 ? buyer() : second.buyer()).claim(sale));
    expect(tally(answers)).toEqual({ 202: 10, busy: 30 });
  });

  test("a buyer's tickets count towards the limit", async () => {
    const sale = await queuedSale(shop, { perBuyerLimit: 3 });
    await ticketOf(buyer('alice').claim(sale, { quantity: 2 }));
    expect(await outcomeOf(second.buyer('alice').claim(sale, { quantity: 2 }))).toBe('busy');
    await ticketOf(second.buyer('alice').claim(sale));
    expect(await outcomeOf(buyer('alice').claim(sale))).toBe('busy');
  });

  test('the same key gets the same ticket on any process, and sets nothing more aside', async () => {
    const sale = await queuedSale(shop, { stock: 2, perBuyerLimit: null });
    const ticket = await ticketOf(buyer('alice').claim(sale, {}, withKey('k')));
    for (const alice of [buyer('alice'), second.buyer('alice')]) {
      expect(await bodyOf(alice.claim(sale, {}, withKey('k')))).toEqual(ticket);
      expect(await outcomeOf(alice.claim(sale, { channel: 'web' }, withKey('k')))).toBe('key_reused');
    }
    await ticketOf(buyer('bob').claim(sale, {}, withKey('k')));
  });

  test('a cancelled ticket frees its unit, its allowance and its key', async () => {
    const sale = await queuedSale(shop, { stock: 1 });
    const ticket = await ticketOf(buyer('alice').claim(sale, {}, withKey('k')));
    await bodyOf(second.buyer('alice').cancel(ticket));
    expect((await ticketOf(buyer('alice').claim(sale, {}, withKey('k')))).id).not.toBe(ticket.id);
  });

  test('a ticket that is cancelled at the back of a long queue frees its unit', async () => {
    const sale = await queuedSale(shop, { stock: 221 });
    for (let round = 0; round < 10; round++) await times(22, () => ticketOf(buyer().claim(sale)));
    await bodyOf(shop.cancel(await ticketOf(buyer().claim(sale))));
    await ticketOf(buyer().claim(sale));
  });

  test('a ticket that version 0.1.0 has in flight keeps its key, its allowance and its units', async () => {
    const sale = await queuedSale(shop, { stock: 3, perBuyerLimit: 2 });
    const { id, issuedAt } = (await secretsOf(database)).sign(sale, 'alice');
    const write = async (command, name, ...args) =>
      servers.redis.command(command, await gateKey(database, sale, name), ...args);
    await write('zadd', 'flight', issuedAt + 60_000, id);
    await write('hset', 'notes', `ticket ${id}`, '42\n2\nalice', 'buyer alice', `2 ${id}`);
    await write('hset', 'notes', 'key alice\nk', `${id}\nQp4rPrzDpYV9gtQPrMZjM9`);
    await write('hset', 'counts', 'admitted 42', 2);

    expect(await bodyOf(buyer('alice').claim(sale, { quantity: 2 }, withKey('k')))).toMatchObject({ id });
    expect(await outcomeOf(buyer('alice').claim(sale))).toBe('busy');
    expect(await outcomeOf(buyer().claim(sale, { quantity: 2 }))).toBe('busy');
    await bodyOf(shop.cancel({ id }));
    await ticketOf(buyer('alice').claim(sale, { quantity: 2 }));
  });

  test('a claim with a field of another kind of campaign is refused at once', async () => {
    const sale = await queuedSale(shop);
    await ticketOf(buyer().claim(sale, { teamId: null, privateTeam: false }));
    for (const body of [{ teamId: 'team' }, { privateTeam: true }])
      expect(await outcomeOf(buyer().claim(sale, body))).toBe('invalid_request');
  });

  test('units that come free reach the gate before any claim asks for them', async () => {
    const sale = await shop.create(flashSale());
    const hold = await shop.win(sale, { buyerId: 'alice' });
    await bodyOf(shop.patch(`/v1/campaigns/${sale.id}`, { intake: 'queued' }));
    const key = await gateKey(database, sale, 'counts');
    const ceiling = () => servers.redis.command('hget', key, 'ceiling 42');
    await until(async () => expect(await ceiling()).toBe('9'));
    await bodyOf(shop.cancel(hold));
    await until(async () => expect(await ceiling()).toBe('10'));
  });

  test('the gate is filled again just before the start', async () => {
    const sale = await queuedSale(shop, scheduled());
    const key = await gateKey(database, sale, 'counts');
    // More often than the campaign's creation is heard of, which fills it too.
    for (let round = 0; round < 5; round++) {
      await servers.redis.command('del', key);
      await until(async () => {
        await database.query(`UPDATE onrush_campaigns SET starts_at = ${Date.now() + 4000} WHERE id = '${sale.id}'`);
        expect(await servers.redis.command('hget', key, 'ceiling 42')).toBe('10');
      });
    }
  });
});

// The proxy runs in this process, so these wait until the tests above no longer keep it busy.
describe('when Redis misbehaves', { timeout: 120_000 }, () => {
  ownTest.concurrent(
    'a script whose reply is lost sets one unit aside',
    async ({ start, database, onTestFinished }) => {
      const proxy = await startProxy(servers.redis.url);
      onTestFinished(proxy.close);
      const { shop, buyer } = await start('api', { ONRUSH_REDIS_URL: proxy.url });
      const [sale, roomy] = [await queuedSale(shop, { stock: 3 }), await queuedSale(shop, { stock: 1000 })];
      await ticketOf(buyer().claim(sale));
      const trapped = proxy.trap('unlucky');
      const claiming = buyer('unlucky').win(sale);
      (await trapped).deliverRequests();
      const notes = await gateKey(database, sale, 'notes');
      await until(async () => expect(await servers.redis.command('hexists', notes, 'buyer unlucky')).toBe(1));
      // Nor can the process tell the gate that the claim has gone direct.
      proxy.close();
      expect((await claiming).id).toContain(sale.id);
      await proxy.open();

      await untilTicket({ buyer }, roomy);
      // Of four units, one is held and one is set aside for the first ticket.
      await bodyOf(shop.changeStock(sale, 1));
      await times(2, () => ticketOf(buyer().claim(sale)));
      expect(await outcomeOf(buyer().claim(sale))).toBe('busy');
      expect(await shop.stock(sale)).toMatchObject({ held: 1 });
    },
  );

  ownTest.concurrent(
    'a retry queues the ticket of a process that died before it could',
    async ({ start, onTestFinished }) => {
      const proxy = await startProxy(servers.redis.url);
      onTestFinished(proxy.close);
      const [doomed, { shop, buyer }] = await Promise.all([start('api', { ONRUSH_REDIS_URL: proxy.url }), start()]);
      const sale = await queuedSale(shop, { stock: 1 });
      const publishing = proxy.trap('"claims":');
      const claiming = doomed.buyer('alice').claim(sale, {}, withKey('k'));
      await publishing;
      await Promise.all([doomed.server.kill(), expect(claiming).rejects.toThrow('fetch failed')]);
      const ticket = await bodyOf(buyer('alice').claim(sale, {}, withKey('k')));
      expect(await decided(shop, ticket)).toMatchObject({ state: 'held' });
    },
  );
});

ownTest('a stall of Redis sends a claim direct, unless the time-outs are longer', async ({ start }) => {
  const [patient, usual] = await Promise.all([start(), start('api', usualTimeouts)]);
  const sale = await queuedSale(patient.shop);
  await servers.redis.freeze();
  const waiting = patient.buyer().claim(sale);
  await usual.buyer().win(sale).finally(servers.redis.thaw);
  await ticketOf(waiting);
});

describe('when Redis forgets', { timeout: 120_000 }, () => {
  const sellsExactly = async (buyer, sale, units) => {
    const ends = await times(units + 3, () => claimToTheEnd(buyer(), sale));
    expect(tally(ends.map((one) => ({ outcome: endOf(one) })))).toEqual({ held: units, sold_out: 3 });
  };

  ownTest('everything, winners still learn of their wins and the rest is sold', async ({ start }) => {
    const { shop, buyer } = await start();
    const sale = await queuedSale(shop);
    const { id } = await claimToTheEnd(buyer('alice'), sale, {}, withKey('k'));
    await servers.redis.command('flushall');
    await servers.redis.command('script', 'flush');
    await decided(shop, await ticketOf(buyer().claim(sale)));
    expect(await bodyOf(buyer('alice').claim(sale, {}, withKey('k')))).toMatchObject({ id, state: 'held' });
    expect(await claimToTheEnd(buyer('alice'), sale)).toMatchObject({ code: 'limit_reached', orderIds: [id] });
    await sellsExactly(buyer, sale, 8);
  });

  ownTest('any one key of a gate with tickets in flight, every unit is still sold', async ({ start, database }) => {
    const { shop, buyer } = await start('api');
    const maimed = [];
    for (const name of ['flight', 'notes', 'counts']) {
      const sale = await queuedSale(shop, { stock: 5 });
      maimed.push([sale, await ticketOf(buyer('alice').claim(sale)), await ticketOf(buyer().claim(sale))]);
      expect(await servers.redis.command('del', await gateKey(database, sale, name))).toBe(1);
    }
    await start('worker');
    for (const [sale, alices, other] of maimed) {
      await decided(shop, other);
      await bodyOf(shop.cancel(await decided(shop, alices)));
      expect(await claimToTheEnd(buyer('alice'), sale)).toMatchObject({ state: 'held' });
      await sellsExactly(buyer, sale, 3);
    }
  });
});
