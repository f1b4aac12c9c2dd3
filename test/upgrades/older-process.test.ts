// What a process of the released version can do beside this one.
import { expect, test } from 'vitest';
import { briefHolds, flashSale, redPacket } from '../support/campaigns.js';
import { bodyOf } from '../support/client.js';
import { eventually, untilExpired } from '../support/eventually.js';
import { engine } from '../support/fresh-database.js';
import { openAsOnrush } from '../support/open-database.js';
import { copyOf } from '../support/rehearsals.js';
import { apiKey, runOnrush } from '../support/servers/onrush.js';
import { startSales } from './traffic.js';
import { formatOf, freshDatabase, launchNew, startNew, startOld, useReleased } from './versions.js';

useReleased();

async function oldInMidSale() {
  const database = await freshDatabase();
  const old = await startOld(database);
  return { database, old, sales: await startSales(old.server) };
}

test('a new process waits for it to stop, says so, and can itself be stopped meanwhile', async () => {
  const { database, old, sales } = await oldInMidSale();
  const [patient, impatient] = [launchNew(database), launchNew(database, { ONRUSH_PROCESSES: '2' })];
  for (const { output } of [patient, impatient]) await expect.poll(output).toContain(`(pid ${old.server.pid})`);
  expect(await impatient.terminate()).toMatchObject({ code: 0 });
  await sales.winsGoOn();
  expect(await formatOf(database)).toBe(1);

  await old.server.kill();
  await expect.poll(patient.output).toContain('Onrush is listening');
  await sales.expectNoWinLost({ url: /listening on (\S+)/.exec(patient.output())[1] });
});

test('if the upgrade does not wait, each of its wins is either kept or never told', async () => {
  const { database, sales } = await oldInMidSale();
  const upgrade = { isServed: async () => false, onProgress() {} };
  await openAsOnrush(database, { readOnly: false, upgrade });
  await sales.failuresGoOn();
  await sales.expectNoWinLost((await startNew(database)).server);
});

// A frozen process may hold the lock of a SQLite file, and then the upgrade waits for it.
if (engine !== 'sqlite')
  test('if it was frozen and wakes after the upgrade, it spoils nothing', async () => {
    const { database, old, sales } = await oldInMidSale();
    const sale = await old.shop.create(flashSale());
    const hold = await old.shop.win(sale, { buyerId: 'holder' });
    old.server.signal('SIGSTOP');
    // With no worker of this version yet, the old process takes every job's lock when it wakes.
    const { server, shop } = await startNew(database, { env: { ONRUSH_ROLE: 'api' } });
    old.server.signal('SIGCONT');
    await sales.failuresGoOn();
    await sales.expectNoWinLost(server);

    const askOld = async (method: string, path: string, body?: object) => {
      const headers = { authorization: `Bearer ${apiKey}`, ...(body && { 'content-type': 'application/json' }) };
      return (await fetch(old.server.url + path, { method, headers, body: JSON.stringify(body) })).status;
    };
    const before = await shop.list('/v1/campaigns');
    for (const [method, path, body] of [
      ['POST', '/v1/campaigns', redPacket()],
      ['POST', '/v1/rehearsals', { campaignId: sale.id }],
      ['PATCH', `/v1/campaigns/${sale.id}`, { paused: true }],
      ['POST', `/v1/campaigns/${sale.id}/stock`, { sku: '42', delta: 1 }],
      ['POST', `/v1/campaigns/${sale.id}/void`, { refundPaid: true }],
      ['POST', `/v1/orders/${hold.id}/pay`, { reference: 'late', amount: hold.amount }],
      ['POST', `/v1/orders/${hold.id}/cancel`],
    ] as const)
      expect(await askOld(method, path, body), path).toBe(500);
    expect(await shop.list('/v1/campaigns')).toEqual(before);

    // Its relay gives this version's events their places, but none to a rehearsal's.
    const copy = await copyOf(shop, sale);
    await shop.win(copy, { buyerId: 'rehearsing' });
    await bodyOf(shop.pay(hold));
    // Not by the checking client, as the old document lacks the new types of events.
    const asShop = { headers: { authorization: `Bearer ${apiKey}` } };
    const feed = [];
    for (let after = '', isFull = true; isFull; ) {
      const { data, next } = await (
        await fetch(`${old.server.url}/v1/events?after=${after}&limit=1000`, asShop)
      ).json();
      feed.push(...data);
      [after, isFull] = [next, data.length > 0];
    }
    expect(feed.filter(({ type }) => type === 'order.paid')).toMatchObject([{ data: { id: hold.id } }]);
    expect(JSON.stringify(feed)).not.toContain(copy.id);
    expect(await askOld('DELETE', `/v1/rehearsals/${copy.id}`)).toBe(204);

    const shutOut = { pid: old.server.pid, live: true, dependencies: [{ name: 'database', ok: false }] };
    await eventually(() => shop.read('/v1/nodes'), { data: [shutOut, { dependencies: [{ ok: true }] }] });
    const { stdout } = await runOnrush(['nodes', '--nginx'], { databaseUrl: database.url });
    expect(stdout.match(/server \S+/g)).toEqual([`server ${new URL(server.url).host}`]);

    await expect.poll(() => database.query("SELECT name FROM onrush_locks WHERE name = 'sweep'")).toHaveLength(1);
    await startNew(database, { env: { ONRUSH_ROLE: 'worker' } });
    await untilExpired(shop, await shop.win(await shop.create(flashSale(briefHolds)), { buyerId: 'slow' }));
    expect(await shop.read('/v1/audit')).toEqual({ ok: true, problems: [], warnings: [] });
  });
