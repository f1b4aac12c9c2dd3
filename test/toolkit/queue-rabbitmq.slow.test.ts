import { withUsualTimeouts } from '../support/timeouts.js';
import '../support/long-timeouts.js';
import { connect } from 'amqplib';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { DependencyDown } from '../../src/toolkit/dependency.js';
import { type RabbitmqServer, startRabbitmq } from '../support/servers/rabbitmq.js';
import { skipWithoutPackage } from '../support/skip-without-package.js';
import { describeOutages, describeQueue } from './queue-contract.js';
import { collect, freshQueue, numbered, until, untilAborted } from './queue-support.js';

let broker: RabbitmqServer;

if (skipWithoutPackage('rabbitmq-server')) {
  beforeAll(async () => {
    broker = await startRabbitmq();
  });
  afterAll(() => broker?.stop());
}

async function asOperator(work) {
  const connection = await connect(broker.url);
  await work(await connection.createChannel());
  await connection.close();
}

describeQueue('on RabbitMQ', () => broker.url);

test('publishing to a deleted queue fails once, and makes the queue again', async (context) => {
  const shared = freshQueue(broker.url, context);
  const queue = await shared.join();
  await queue.publish('deleted');
  await asOperator((channel) => channel.deleteQueue(`${shared.namespace}.intake`));

  const error = await queue.publish('returned').catch((error) => error);
  expect(error.message).toContain('No queue takes');
  expect(error).toBeInstanceOf(DependencyDown);
  expect(queue.dependency.breakerOpen).toBe(false);
  await queue.publish('kept');
  const received = collect(queue);
  await until(() => expect(received).toEqual(['kept']));
});

test('a consumer comes back after its queue is deleted, and stays within its prefetch', async (context) => {
  const shared = freshQueue(broker.url, context);
  const queue = await shared.join();
  const received = collect(queue, async (body, stopping) => body === 'held' && untilAborted(stopping), 2);
  await queue.publish('held');
  await until(() => expect(received).toEqual(['held']));
  await asOperator((channel) => channel.deleteQueue(`${shared.namespace}.intake`));

  await until(() => queue.publish('held'));
  await queue.publish('one too many');
  await until(async () => expect((await queue.count()).ready).toBe(0));
  await until(() => expect(received.length).toBeGreaterThan(1));
  await queue.close();
  expect(received).toEqual(['held', 'held']);
});

test('a queue that exists with other settings is named, and is no outage', async (context) => {
  const shared = freshQueue(broker.url, context);
  await asOperator((channel) => channel.assertQueue(`${shared.namespace}.intake`, { maxLength: 1 }));
  const queue = await shared.join({ ready: false });
  await until(() => expect(queue.count()).rejects.toThrow(/intake is not working.*inequivalent arg/));
  await expect(queue.publish('any')).rejects.toThrow(/intake is not working.*inequivalent arg/);
  expect(queue.dependency.breakerOpen).toBe(false);
});

test('a memory alarm opens the breaker, while consumers drain the queue', async (context) => {
  const endAlarm = () => broker.control('set_vm_memory_high_watermark', '0.4');
  const queue = await freshQueue(broker.url, context).join();
  for (const body of numbered(20)) await queue.publish(body);
  await broker.control('set_vm_memory_high_watermark', '0');
  try {
    const publish = () => withUsualTimeouts(() => queue.publish('blocked'));
    await until(() => expect(publish()).rejects.toThrow('blocked publishers: low on memory'));
    expect(queue.dependency.breakerOpen).toBe(true);
    const received = collect(queue, undefined, 1);
    await until(() => expect(received).toEqual(expect.arrayContaining(numbered(20))));
  } finally {
    await endAlarm();
  }
  await until(() => queue.publish('after'));
});

describeOutages('when RabbitMQ fails', () => broker);
