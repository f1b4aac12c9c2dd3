import { withUsualTimeouts } from '../support/timeouts.js';
import '../support/long-timeouts.js';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { zookeeperLocks } from '../../src/toolkit/lock/zookeeper-locks.js';
import { startProxy } from '../faults/proxy.js';
import { until } from '../support/eventually.js';
import { type Certificate, createCertificate } from '../support/servers/certificate.js';
import { findFreePort, loopback } from '../support/servers/free-port.js';
import { startZookeeper, type ZookeeperServer } from '../support/servers/zookeeper.js';
import { skipWithoutPackage } from '../support/skip-without-package.js';
import { launchHolder, refusalOf, untilWorking, working, zookeeperAt } from './connections.js';
import { atOnce, describeLockContract, patiently, untilAborted } from './lock-contract.js';

let server: ZookeeperServer;
let certificate: Certificate;
let observer: ReturnType<typeof zookeeperAt>;
if (skipWithoutPackage('zookeeper', 'openssl')) {
  beforeAll(async () => {
    certificate = await createCertificate();
    server = await startZookeeper({ certificate });
    observer = zookeeperAt(server.url, 'shop');
    await observer.start();
    await untilWorking(observer);
  });
  afterAll(() => {
    observer?.close();
    return server?.stop();
  });
}

async function open(context) {
  const proxy = await startProxy(server.url);
  context.onTestFinished(proxy.close);
  const zookeeper = await working(zookeeperAt(proxy.url, 'shop'), context);
  return { zookeeper, proxy, locks: zookeeperLocks(zookeeper), cutOff: proxy.fallSilent };
}

const nodesOf = async (name) =>
  (await observer.session.children('/shop')).filter((node) => node.startsWith(`${name}@`));

const untilNodes = (name, count) => until(async () => expect(await nodesOf(name)).toHaveLength(count));

describeLockContract({
  open,
  async remove(name) {
    const [node] = await nodesOf(encodeURIComponent(name));
    await observer.session.remove(`/shop/${node}`);
  },
});

describe.concurrent('locks on ZooKeeper', () => {
  test('serve waiters as they came, each watching the one before, and leave no node', async (context) => {
    const [holder, ...waiters] = await Promise.all([1, 2, 3, 4, 5].map(() => open(context)));
    const first = await holder.locks.acquire('line', patiently('first'));
    const served = [];
    const turns = [];
    for (const [place, { locks }] of waiters.entries()) {
      turns.push(locks.acquire('line', patiently('next')).then((lease) => served.push(place) && lease.release()));
      await untilNodes('line', place + 2);
    }
    const watched = async () => (await server.ask('wchp')).split('\n').filter((line) => line.includes('/line@'));
    await until(async () => expect(await watched()).toHaveLength(4));
    await first.release();
    await Promise.all(turns);
    expect(served).toEqual([0, 1, 2, 3]);
    await untilNodes('line', 0);
  });

  test('remove a node whose making went unanswered', async (context) => {
    const { locks, proxy } = await open(context);
    const trapped = proxy.trap('unanswered@');
    const attempt = locks.acquire('unanswered', atOnce('ann')).catch((error) => error);
    const link = await trapped;
    link.deliverRequests();
    proxy.fallSilent();
    await untilNodes('unanswered', 1);
    proxy.close();
    await proxy.open();
    expect(await attempt).toMatchObject({ name: 'DependencyDown' });
    await untilNodes('unanswered', 0);
  });

  test('finish a release that a lost connection cut short', async (context) => {
    const { locks, proxy } = await open(context);
    const lease = await locks.acquire('cut-short', patiently('ann'));
    proxy.dropConnections();
    await lease.release();
    await untilNodes('cut-short', 0);
  });
});

describe.concurrent('the connection to ZooKeeper', () => {
  test('gets a new session when the old one has expired', async (context) => {
    const { zookeeper, locks, proxy } = await open(context);
    const { session } = zookeeper;
    const lease = await locks.acquire('expiring', patiently('ann'));
    proxy.close();
    await untilAborted(lease.lost);
    await untilNodes('expiring', 0);
    await proxy.open();
    await untilWorking(zookeeper);
    expect(await locks.acquire('expiring', patiently('ann'))).toBeDefined();
    expect(zookeeper.session).not.toBe(session);
  });

  test('starts without a server, passes over hosts that are away, and uses one that appears', async (context) => {
    const proxy = await startProxy(server.url);
    proxy.close();
    const zookeeper = zookeeperAt(`${proxy.url},${loopback}:${await findFreePort()}/deep/down`);
    context.onTestFinished(() => zookeeper.close());
    await withUsualTimeouts(() => zookeeper.start());
    expect(zookeeper.dependency.breakerOpen).toBe(true);
    await proxy.open();
    context.onTestFinished(proxy.close);
    await untilWorking(zookeeper);
    expect(await zookeeperLocks(zookeeper).acquire('job', patiently('ann'))).toBeDefined();
  });

  test('closes its nodes to other passwords, and to none', async (context) => {
    const as = (credentials) => zookeeperAt(server.url.replace('//', `//${credentials}`), 'private');
    const zookeeper = await working(as('shop:s%40cret@'), context);
    expect(await zookeeperLocks(zookeeper).acquire('job', patiently('ann'))).toBeDefined();
    for (const credentials of ['shop:guess@', ''])
      expect(await refusalOf(as(credentials))).toBe(
        'It denies access to /private: the user name or password is wrong or missing.',
      );
  });

  test('speaks TLS only to a server that it trusts', async ({ onTestFinished }) => {
    const url = `zookeepers://shop:secret@localhost:${server.securePort}`;
    expect(await refusalOf(zookeeperAt(url))).toMatch(/not trusted: self.signed/);
    const holder = launchHolder(url, 'secure', { NODE_EXTRA_CA_CERTS: certificate.cert });
    onTestFinished(holder.kill);
    await until(() => expect(holder.output()).toBe('holding\n'));
    expect(await holder.terminate()).toMatchObject({ code: 0, output: 'holding\n' });
  });

  test.for(['fallSilent', 'close'])('lets its process end after the network’s %s', async (fault, context) => {
    const proxy = await startProxy(server.url);
    const holder = launchHolder(proxy.url, fault);
    context.onTestFinished(() => holder.kill().then(proxy.close));
    await until(() => expect(holder.output()).toBe('holding\n'));
    proxy[fault]();
    expect(await holder.terminate()).toMatchObject({ code: 0, output: 'holding\n' });
  });
});
