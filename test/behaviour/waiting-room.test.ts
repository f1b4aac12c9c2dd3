import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { describe, expect, test } from 'vitest';
import { tally, times, useTwoProcesses } from '../races/crowd.js';
import { buyerToken } from '../support/buyer-token.js';
import { flashSale, inSeconds, scheduled } from '../support/campaigns.js';
import { bodyOf, callersOf, outcomeOf } from '../support/client.js';
import { buyerIds, pluck } from '../support/entries.js';
import { eventually, untilPast } from '../support/eventually.js';
import { watch } from '../support/live-socket.js';
import { answerWork, askPass, challengeOf, standingOf, winWithPass, withRoom } from '../support/protection.js';
import { startProcess } from '../support/running-onrush.js';

const { shop, buyer, second, servers, database, processAt, atOnce } = useTwoProcesses();

const start = (sale) => bodyOf(shop.edit(sale, { startsAt: inSeconds(-1) }));
const ascending = (numbers) => numbers.toSorted((one, other) => one - other);
const standings = (sale, ids) => atOnce(ids.length, (process, place) => standingOf(process.buyer(ids[place]), sale));
const positions = async (sale, ids) => pluck(await standings(sale, ids), 'position');

/** The first in line is due as soon as the line moves, and shares position 1 with the next. */
const wholeLine = (size) => Array.from({ length: size }, (_, place) => Math.max(1, place));

async function arriveInTurn(sale, ids) {
  const found = [];
  for (const [place, id] of ids.entries()) found.push((await standingOf(processAt(place).buyer(id), sale)).position);
  return found;
}

/** Paused, so that the line stands still after the start. */
const stillSale = (fields = {}) => shop.create(flashSale({ paused: true, ...withRoom(1), ...fields }));

describe.concurrent('the waiting room', () => {
  test('shuffles the early at the start, puts the late behind in order, and keeps places for a new process', async () => {
    const sale = await stillSale(scheduled());
    const [early, late] = [buyerIds(20, 'early'), buyerIds(4, 'late')];
    await arriveInTurn(sale, early);
    expect(await standingOf(buyer('early-0'), sale)).toMatchObject({
      state: 'not_started',
      position: 20,
      estimatedSeconds: null,
    });

    await start(sale);
    expect(await arriveInTurn(sale, late)).toEqual([20, 21, 22, 23]);
    const drawn = await positions(sale, early);
    expect(ascending(drawn)).toEqual(wholeLine(20));
    expect(drawn).not.toEqual(wholeLine(20));

    const restarted = await startProcess(database.url);
    const found = await times(20, (place) => standingOf(callersOf(restarted).buyer(early[place]), sale)).finally(
      restarted.kill,
    );
    expect(pluck(found, 'position')).toEqual(drawn);
  });

  test('gives one place to each buyer, however many ask at once on both processes', async () => {
    const [sale, ids] = [await stillSale(), ['a', 'A', 'a ', '甲', ...buyerIds(11)]];
    const [one, other] = await Promise.all([positions(sale, ids), positions(sale, [ids[0], ...ids])]);
    expect(ascending(one)).toEqual(wholeLine(15));
    expect(other.slice(1)).toEqual(one);
  });

  test('opens by the clock, and leavers stall nobody', async () => {
    const sale = await shop.create(flashSale({ ...scheduled(), ...withRoom(10) }));
    const ids = buyerIds(20);
    await standings(sale, ids);
    const { startsAt } = await bodyOf(shop.edit(sale, { startsAt: inSeconds(1) }));
    await untilPast(startsAt);
    const halfAsk = async () => tally(await atOnce(10, (process, place) => askPass(process.buyer(ids[place]), sale)));
    await eventually(halfAsk, { 201: 10 });
  });

  test('admits at its rate, which can be changed while the line moves', async () => {
    const sale = await stillSale();
    await standings(sale, buyerIds(100));
    await standingOf(buyer('last'), sale);
    await bodyOf(shop.edit(sale, { paused: false }));
    const { position, ...rest } = await standingOf(second.buyer('last'), sale);
    expect(position).toBeGreaterThan(60);
    expect(rest).toEqual({ state: 'waiting', estimatedSeconds: position, retryAfterSeconds: 30 });
    await bodyOf(shop.edit(sale, withRoom(1000)));
    await eventually(() => askPass(second.buyer('last'), sale), { status: 201 });
  });

  test('shuffles everybody anew if the start is taken back', async () => {
    const sale = await stillSale();
    const ids = buyerIds(20);
    await arriveInTurn(sale, ids.slice(0, 1));
    await bodyOf(shop.edit(sale, scheduled()));
    await arriveInTurn(sale, ids);
    expect(await standingOf(buyer(ids[0]), sale)).toMatchObject({ state: 'not_started', position: 20 });
    await start(sale);
    const drawn = await positions(sale, ids);
    expect(ascending(drawn)).toEqual(wholeLine(20));
    expect(drawn).not.toEqual(wholeLine(20));
  });

  test('follows the stock, and tells a socket on the other process', async () => {
    const sale = await stillSale({ stock: 1, ...withRoom(1000) });
    const [alice, bob] = [buyer('alice'), second.buyer('bob')];
    await arriveInTurn(sale, ['alice', 'bob']);
    const live = await watch(servers[1], sale, 'bob');
    await live.hears({ type: 'place', campaignId: sale.id, state: 'paused', position: 1 });
    await bodyOf(shop.edit(sale, { paused: false }));
    await live.hears({ type: 'place', state: 'admitted' });

    const hold = await winWithPass(alice, sale);
    expect(await standingOf(bob, sale)).toMatchObject({ state: 'all_held', estimatedSeconds: null });
    await live.hears({ type: 'place', state: 'all_held' });
    await bodyOf(alice.cancel(hold));
    await live.hears({ type: 'place', state: 'admitted' }, 2);

    const order = await winWithPass(bob, sale);
    await live.hears({ type: 'order', order: { id: order.id, state: 'held' } });
    await bodyOf(shop.pay(order));
    await live.hears({ type: 'place', state: 'sold_out' });
    expect([await outcomeOf(askPass(alice, sale)), await outcomeOf(askPass(buyer(), sale))]).toEqual([
      'sold_out',
      'sold_out',
    ]);
    expect((await watch(servers[0], sale, 'bob')).snapshot.orders).toEqual([await bob.order(order)]);
  });

  test('is cleared away a day after the end', async () => {
    const [old, recent] = [await stillSale(), await stillSale()];
    const rowsOf = async ({ id }) => {
      const tables = ['onrush_rooms', 'onrush_arrivals'];
      return (
        await times(2, (place) => database.query(`SELECT 1 FROM ${tables[place]} WHERE campaign_id = '${id}'`))
      ).flat().length;
    };
    for (const [sale, endedHoursAgo] of [
      [recent, 23],
      [old, 25],
    ]) {
      await standings(sale, buyerIds(3));
      await bodyOf(shop.edit(sale, { startsAt: inSeconds(-200_000), endsAt: inSeconds(-3600 * endedHoursAgo) }));
    }
    await eventually(async () => ({ rows: await rowsOf(old) }), { rows: 0 });
    expect(await rowsOf(recent)).toBe(4);
  });
});

describe.concurrent('a challenge', () => {
  async function posed() {
    const sale = await shop.create(flashSale({ protection: { captcha: 'pow' } }));
    return { sale, challenge: await challengeOf(buyer('alice'), sale) };
  }

  test('gives one pass for twenty right answers at once', async () => {
    const { sale, challenge } = await posed();
    const right = answerWork(challenge);
    expect(tally(await atOnce(20, (process) => askPass(process.buyer('alice'), sale, right)))).toEqual({
      201: 1,
      captcha_failed: 19,
    });
  });

  test('is checked once among guesses that share a batch', async () => {
    const { sale, challenge } = await posed();
    const body = JSON.stringify(answerWork(challenge, false));
    const guess = (connection) =>
      `POST /v1/campaigns/${sale.id}/passes HTTP/1.1\r\nHost: onrush\r\nAuthorization: Bearer ${buyerToken('alice')}\r\n` +
      `Connection: ${connection}\r\nContent-Type: application/json\r\nContent-Length: ${body.length}\r\n\r\n${body}`;
    const { hostname, port } = new URL(servers[0].url);
    const socket = connect(Number(port), hostname);
    socket.write(guess('keep-alive').repeat(4) + guess('close'));
    const verdicts = (await text(socket)).match(/answered already|is wrong/g);
    expect(verdicts.sort()).toEqual([...Array(4).fill('answered already'), 'is wrong']);
  });

  test('is spent by a wrong answer on another process, and stays spent while old ones are cleared away', async () => {
    const { sale, challenge } = await posed();
    expect(await outcomeOf(askPass(buyer('alice'), sale, answerWork(challenge, false)))).toBe('captcha_failed');
    const longAgo = (Date.now() - 600_000).toString(36).padStart(9, '0');
    await database.query(`INSERT INTO onrush_spent_challenges (id, spender) VALUES ('${longAgo}', 'old')`);
    await eventually(() => database.query(`SELECT 1 FROM onrush_spent_challenges WHERE spender = 'old'`), []);
    const { body } = await askPass(second.buyer('alice'), sale, answerWork(challenge));
    expect(body.detail).toContain('answered already');
  });
});
