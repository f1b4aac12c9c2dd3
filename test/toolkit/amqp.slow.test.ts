import { withUsualTimeouts } from '../support/timeouts.js';
import '../support/long-timeouts.js';
import { randomUUID } from 'node:crypto';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { AmqpConnection } from '../../src/toolkit/amqp/amqp-connection.js';
import { AmqpPublisher } from '../../src/toolkit/amqp/amqp-publisher.js';
import { DependencyDown } from '../../src/toolkit/dependency.js';
import { startProxy } from '../faults/proxy.js';
import { type Certificate, createCertificate } from '../support/servers/certificate.js';
import { type RabbitmqServer, startRabbitmq } from '../support/servers/rabbitmq.js';
import { skipWithoutPackage } from '../support/skip-without-package.js';
import { freshQueue, until } from './queue-support.js';

const password = 'p@ss/wörd:#?%密 码';
let broker: RabbitmqServer;
let certificate: Certificate;

if (skipWithoutPackage('rabbitmq-server', 'openssl')) {
  beforeAll(async () => {
    certificate = await createCertificate();
    broker = await startRabbitmq({ password, certificate });
  });
  afterAll(() => broker?.stop());
}

async function connected(url, context) {
  const amqp = new AmqpConnection(url, 'test');
  context.onTestFinished(() => amqp.close());
  await amqp.start();
  return amqp;
}

async function proxied({ onTestFinished }) {
  const proxy = await startProxy(broker.url);
  onTestFinished(proxy.close);
  return proxy;
}

const to = (routingKey, exchange = '') => ({ exchange, routingKey, content: Buffer.from('content') });

const outcomeOf = (publishing) =>
  publishing.then(
    () => 'confirmed',
    (error) => error.reason ?? Promise.reject(error),
  );

describe.concurrent('the connection', () => {
  test('speaks TLS with a private authority and any password', async (context) => {
    const shared = freshQueue(broker.url, context);
    await (await shared.join()).publish('private');
    const child = shared.launchConsumer({ through: broker.tlsUrl, env: { NODE_EXTRA_CA_CERTS: certificate.cert } });
    await until(() => expect(child.output()).toBe('private\n'));
    expect(await child.terminate()).toMatchObject({ code: 0, stderr: '' });
  });

  test.for([
    ['a wrong password', () => broker.url.replace('p%40ss', 'wrong'), /refused the user name or password/],
    ['an unknown virtual host', () => `${broker.url}/unknown`, /refused the virtual host/],
    ['an untrusted certificate', () => broker.tlsUrl, /not trusted \(self-signed.*NODE_EXTRA_CA_CERTS/],
  ])('does not start with %s, and does not show the password', async ([, url, cause]) => {
    const error = await new AmqpConnection(url(), 'test').start().catch((refusal) => refusal);
    expect(error.message).toMatch(cause);
    expect(error.stack).not.toMatch(/wörd|w%C3%B6rd/);
  });

  test('starts while the broker says nothing, and uses it once it answers', async (context) => {
    const proxy = await proxied(context);
    proxy.fallSilent();
    const amqp = new AmqpConnection(proxy.url, 'test');
    context.onTestFinished(() => amqp.close());
    await withUsualTimeouts(() => amqp.start().then(() => amqp.dependency.check()));
    expect(amqp.dependency.breakerOpen).toBe(true);
    proxy.close();
    await proxy.open();
    await until(() => expect(amqp.dependency.breakerOpen).toBe(false));
  });

  test('gives up a connection that has fallen silent', async (context) => {
    const proxy = await proxied(context);
    const amqp = await connected(`${proxy.url}?heartbeat=1`, context);
    const publisher = new AmqpPublisher(amqp, async () => {});
    void proxy.trap('swallowed');
    await expect(publisher.publish(to('swallowed'))).rejects.toThrow(DependencyDown);
    await until(async () => expect(await outcomeOf(publisher.publish(to('nowhere')))).toBe('unroutable'));
  });
});

describe.concurrent('a publisher', () => {
  test('gives each of many messages in flight its own outcome', async (context) => {
    const amqp = await connected(broker.url, context);
    const [open, full] = [randomUUID(), randomUUID()];
    const publisher = new AmqpPublisher(amqp, async (channel) => {
      await channel.assertQueue(open);
      await channel.assertQueue(full, { maxLength: 0, overflow: 'reject-publish' });
    });
    const outcomes = { [open]: 'confirmed', [full]: 'nacked', nowhere: 'unroutable' };
    const keys = Array(20).fill(Object.keys(outcomes)).flat();
    const results = await Promise.all(
      keys.map((key) => outcomeOf(publisher.publish({ ...to(key), messageId: 'same' }))),
    );
    expect(results).toEqual(keys.map((key) => outcomes[key]));
    expect(amqp.dependency.breakerOpen).toBe(false);
  });

  test('keeps a channel error to itself, and declares again afterwards', async (context) => {
    const amqp = await connected(broker.url, context);
    const name = randomUUID();
    const sound = new AmqpPublisher(amqp, async (channel) => {
      await channel.assertExchange(name, 'fanout');
      await channel.assertQueue(name);
      await channel.bindQueue(name, name, '');
    });
    const mistaken = new AmqpPublisher(amqp, (channel) => channel.assertExchange(name, 'topic'));
    const publish = (publisher) => outcomeOf(publisher.publish(to('any', name)));
    await publish(sound);
    expect(await Promise.all([mistaken, sound, mistaken].map(publish))).toEqual([
      'channel-error',
      'confirmed',
      'channel-error',
    ]);

    await (await amqp.openChannel()).deleteExchange(name);
    expect(await Promise.all([sound, sound].map(publish))).toEqual(['channel-error', 'channel-error']);
    expect(amqp.dependency.breakerOpen).toBe(false);
    expect(await publish(sound)).toBe('confirmed');
  });

  test('takes a connection lost before the confirm for an outage, not a nack', async (context) => {
    const proxy = await proxied(context);
    const publisher = new AmqpPublisher(await connected(proxy.url, context), async () => {});
    void proxy.trap('cut off').then((link) => link.drop());
    await expect(publisher.publish(to('cut off'))).rejects.toThrow('rabbitmq is not working: The channel was lost');
  });
});
