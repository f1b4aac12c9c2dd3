import { expect, onTestFinished, test } from 'vitest';
import { startProxy } from '../faults/proxy.js';
import { expectToGoOnSelling } from '../formats/go-on-selling.js';
import { fillSampleShop, readSampleShop } from '../formats/sample-shop.js';
import { answerWith, subscribe, useReceivers } from '../notifications/receivers.js';
import { times } from '../races/crowd.js';
import { briefHolds, flashSale, redPacket } from '../support/campaigns.js';
import { bodyOf, withKey } from '../support/client.js';
import { pluck } from '../support/entries.js';
import { engine, type FreshDatabase } from '../support/fresh-database.js';
import { runOnrush } from '../support/servers/onrush.js';
import { released } from './released.js';
import {
  formatOf,
  freshDatabase,
  launchNew,
  refusedFor,
  schemaOf,
  startNew,
  startOld,
  useReleased,
} from './versions.js';

useReleased();
const startReceiver = useReceivers();

const funding = redPacket({
  id: 'funded',
  fundingReference: 'fund-1',
  metadata: { nul: '\0' },
  endsAt: '2200-01-01T00:00:00Z',
});

/** What this version shows besides. */
function withAdditions(shown) {
  const sumOf = (id: string, state: string) =>
    shown.refunds
      .filter((refund) => refund.orderId === id && refund.state === state)
      .reduce((sum, { amount }) => sum + amount, 0) || undefined;
  const orders = new Map(
    shown.orders.map((order) => [
      order.id,
      {
        ...order,
        refundsDue: sumOf(order.id, 'due'),
        refundsCompleted: sumOf(order.id, 'completed'),
        expiredAt: order.buyerId === 'revived' ? order.expiresAt : undefined,
      },
    ]),
  );
  const teams = shown.teams.map((team) => ({ ...team, orders: team.orders.map(({ id }) => orders.get(id)) }));
  const payments = shown.payments.map((payment) => ({
    ...payment,
    refundState: shown.refunds.find(
      (one) => one.orderId === payment.orderId && one.paymentReference === payment.reference,
    )?.state,
  }));
  const subscriptions = shown.subscriptions.map((one) => ({ ...one, health: expect.anything() }));
  return { ...shown, orders: [...orders.values()], teams, payments, subscriptions };
}

/** Sales of every kind are under way in it. `expectWhole` is given a process of this version. */
async function writtenByReleased() {
  const database = await freshDatabase();
  const { server, shop } = await startOld(database);
  const credentials = await fillSampleShop(server, database);
  await bodyOf(shop.post('/v1/campaigns', funding, withKey('funding')), 201);
  const failing = { url: (await startReceiver(answerWith(500))).url, types: ['order.paid', 'refund.due'] };
  const hook = await subscribe(shop, failing, await shop.create(flashSale(briefHolds)));
  const late = await shop.win(hook.campaign, { buyerId: 'revived' });
  await expect.poll(async () => (await shop.order(late)).state).toBe('expired');
  await bodyOf(shop.pay(late));
  await bodyOf(shop.pay(late, { reference: 'twice' }));
  await expect.poll(hook.failures).toHaveLength(2);
  await hook.untilCaughtUp();
  await hook.edit({ paused: true });
  const shown = await readSampleShop(shop);
  const share = await bodyOf(shop.claim({ id: 'packet' }, { buyerId: 'lucky' }));
  await server.terminate();

  async function expectWhole({ server, shop }) {
    expect(await readSampleShop(shop)).toEqual(withAdditions(shown));
    const search = (q: string) => shop.read('/v1/search', { q });
    expect(pluck((await search('sender')).campaigns, 'id').sort()).toEqual(['ended', 'packet']);
    expect(await search('fund-1')).toMatchObject({ campaigns: [{ id: 'funded' }] });
    expect(pluck((await search('payout')).orders, 'state').sort()).toEqual(['refunded', 'settled']);
    expect(pluck((await search(late.id)).deliveries, 'buyerId')).toEqual(['revived', 'revived']);
    expect(await shop.list('/v1/activity', { resource: 'campaigns/funded' })).toMatchObject([
      { resourceName: funding.title },
    ]);
    expect(await bodyOf(shop.claim({ id: 'packet' }, { buyerId: 'lucky' }))).toEqual(share);
    await bodyOf(shop.post('/v1/campaigns', funding, withKey('funding')));
    await expectToGoOnSelling(server, { ...credentials, shown });
    const apart = await database.query("SELECT state, lapsed FROM onrush_orders WHERE state = 'refused' OR lapsed = 2");
    expect(apart.map(({ state, lapsed }) => `${state} ${lapsed}`)).toEqual(['refused 2']);
    const fresh = await freshDatabase();
    await startNew(fresh);
    expect(await schemaOf(database)).toEqual(await schemaOf(fresh));
  }
  return { database, expectWhole };
}

const run = (command: string[], { url }: FreshDatabase, options = {}) =>
  runOnrush(command, { databaseUrl: url, env: { ONRUSH_PORT: '0' }, ...options });

test('three processes that start at once upgrade it once, and it is whole', async () => {
  const { database, expectWhole } = await writtenByReleased();
  const processes = await times(3, () => startNew(database));
  expect(processes.filter(({ server }) => server.output().includes('step 1 of'))).toHaveLength(1);
  await expectWhole(processes[0]);
  expect(await run(['serve'], database, released)).toMatchObject(refusedFor('newer Onrush'));
});

test('no command but `serve` upgrades it', async () => {
  const [database, source] = await times(2, freshDatabase);
  await Promise.all([startOld(database), startNew(source)].map(async (started) => (await started).server.terminate()));
  for (const command of [
    ['audit'],
    ['keys', 'create', 'a', '--scopes', 'read'],
    ['copy', '--from', source.url, '--to', database.url],
  ])
    expect(await run(command, database)).toMatchObject(refusedFor('older format 1'));
  expect(await formatOf(database)).toBe(1);
});

test('a table of more rows than a slice is moved whole', async () => {
  const database = await freshDatabase();
  const old = await startOld(database);
  const items = Array.from({ length: 999 }, (_, sku) => ({ sku: `${sku}`, price: 1, stock: sku }));
  for (let made = 0; made < 21; made++) await old.shop.create(flashSale({ items }));
  await old.server.terminate();
  await startNew(database);
  const [{ count, stock }] = await database.query('SELECT count(*) AS count, sum(stock) AS stock FROM onrush_items');
  expect([count, stock].map(Number)).toEqual([21 * 999, (21 * 999 * 998) / 2]);
});

/** Kills a start when a step is done and not yet counted, which is when it would be done twice. */
async function killAfterStep(database: FreshDatabase, step: number, steps: number): Promise<void> {
  const left = steps - step;
  if (engine === 'sqlite') {
    const endless = 'WITH RECURSIVE r(n) AS (SELECT 1 UNION ALL SELECT n FROM r) SELECT count(*) FROM r';
    const counting = `NEW.applied_at ${left ? `= ${-left}` : '> 0'}`;
    await database.query(
      `CREATE TRIGGER stall BEFORE UPDATE ON onrush_migrations WHEN ${counting} BEGIN ${endless}; END`,
    );
    const upgrading = launchNew(database);
    await expect.poll(upgrading.output).toContain(`step ${step} of ${steps}`);
    await upgrading.kill();
    await database.query('DROP TRIGGER stall');
    return;
  }
  const proxy = await startProxy(database.url);
  onTestFinished(proxy.close);
  const counting = proxy.trap(`SET applied_at = ${left ? `${-left} ` : engine === 'mysql' ? 'FLOOR' : 'floor'}`);
  const upgrading = launchNew(proxy);
  await counting;
  await upgrading.kill();
  proxy.dropConnections();
}

test('an upgrade that is killed at each step in turn is finished by the next start', async () => {
  const { database, expectWhole } = await writtenByReleased();
  const before = await schemaOf(database);
  const steps = 24;
  for (let step = 1; step <= steps; step++) {
    await killAfterStep(database, step, steps);
    if (engine !== 'mysql') {
      expect([await formatOf(database), await schemaOf(database)]).toEqual([1, before]);
    } else if (step === 1 || step === steps) {
      expect(await run(['audit'], database)).toMatchObject(refusedFor('upgrade has not finished'));
      expect(await run(['serve'], database, released)).toMatchObject(refusedFor('newer Onrush'));
    }
  }
  const upgraded = await startNew(database);
  expect(upgraded.server.output()).toContain(`step ${steps} of ${steps}`);
  await expectWhole(upgraded);
});
