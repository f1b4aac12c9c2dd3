// One claim at a time, at the moments of a failover that the load meets only by chance.
import { describe, expect, onTestFinished, test } from 'vitest';
import { startProxy } from '../faults/proxy.js';
import { flashSale } from '../support/campaigns.js';
import { callersOf, outcomeOf, withKey } from '../support/client.js';
import { eventually } from '../support/eventually.js';
import { createDatabase, queryOnce } from '../support/servers/databases.js';
import { usesNewestServers } from '../support/servers/newest-servers.js';
import { runOnrush, startOnrush } from '../support/servers/onrush.js';
import { replications } from '../support/servers/replication.js';
import { skipWithoutPackage } from '../support/skip-without-package.js';
import { Clients } from './clients.js';
import type { Product } from './databases.js';
import { startReplicated } from './replicated.js';

skipWithoutPackage('postgresql', 'mariadb-server');

async function startSale(product: Product) {
  const database = await startReplicated(replications[product]);
  onTestFinished(database.stop);
  const url = await createDatabase(replications[product].forClients(database.url));
  const proxy = await startProxy(url);
  onTestFinished(proxy.close);
  const server = await startOnrush({ databaseUrl: proxy.url });
  onTestFinished(server.kill);
  const onrush = callersOf(server);
  const sale = await new Clients([server]).create(0, flashSale({ stock: 1 }));
  return {
    ...onrush,
    server,
    database,
    proxy,
    claim: () => onrush.buyer('alice').claim(sale, { channel: 'only-in-the-write' }, withKey('key')),
    ordersOnPrimary: () => queryOnce(url, 'SELECT id FROM onrush_orders'),
  };
}

const selectWaiting = `SELECT pid FROM pg_stat_activity JOIN pg_locks USING (pid)
  WHERE wait_event = 'SyncRep' AND mode = 'RowExclusiveLock' AND relation = 'onrush_orders'::regclass`;

/** Whether an order is on the primary's disk, and waits for the standby. */
async function isWaiting(product: Product, url: string): Promise<boolean> {
  if (product === 'postgres') return (await queryOnce(url, selectWaiting)).length > 0;
  const { Log_name } = (await queryOnce(url, 'SHOW BINARY LOGS')).at(-1);
  const log = await queryOnce(url, `SHOW BINLOG EVENTS IN '${Log_name}'`);
  return log.some(({ Event_type, Info }) => Event_type === 'Table_map' && String(Info).includes('.onrush_orders)'));
}

const restart = ({ database }) => database.halt().then(database.resume);
const signal = (name: string) => (_, url: string) => queryOnce(url, `SELECT ${name}(pid) FROM (${selectWaiting}) w`);

const statusesOf = async (...calls) => (await Promise.all(calls)).map(({ status }) => status);

const mysql = usesNewestServers ? 'mysql' : 'mariadb';

describe('a commit that the standby has not confirmed is never told', { timeout: 300_000 }, () => {
  test.for([
    ['postgres', 'the primary restarts', restart],
    ['postgres', 'its session is ended', signal('pg_terminate_backend')],
    ['postgres', 'its wait is cancelled', signal('pg_cancel_backend')],
    [mysql, 'the primary restarts', restart],
  ] as const)('on %s, though it shows when %s', async ([product, , interrupt]) => {
    const sale = await startSale(product);
    const { server, database, proxy, shop, anonymous, claim, ordersOnPrimary } = sale;
    const url = new URL(new URL(proxy.url).pathname, database.url).href;
    const trapped = proxy.trap('only-in-the-write');
    const answering = claim();
    const link = await trapped;
    // The order's commit must be the first to wait. Behind others, such as a heartbeat's, MariaDB would not log it.
    server.signal('SIGSTOP');
    await database.cutOff();
    link.deliverRequests();
    link.deliverReplies();
    await expect.poll(() => isWaiting(product, url)).toBe(true);
    server.signal('SIGCONT');
    await interrupt(sale, url);
    await expect.poll(ordersOnPrimary).toHaveLength(1);
    expect(await outcomeOf(answering)).toBe('unavailable');
    expect(await statusesOf(claim(), shop.get('/v1/orders'))).toEqual([503, 503]);

    // Until it is promoted, the standby may be audited, but nothing is served from it.
    await database.halt();
    proxy.moveTo(await database.standbyUrl());
    await expect.poll(proxy.count(product === 'postgres' ? 'BEGIN' : 'START TRANSACTION')).toBeGreaterThan(10);
    expect(await statusesOf(anonymous.get('/readyz'), shop.get('/v1/orders'))).toEqual([503, 503]);
    expect(await runOnrush(['audit'], { databaseUrl: proxy.url })).toMatchObject({ code: 0 });

    await database.promote();
    await eventually(claim, { status: 201 });
  });
});
