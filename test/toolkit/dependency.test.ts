import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test, vi } from 'vitest';
import { Dependency, DependencyDown } from '../../src/toolkit/dependency.js';

const hang = () => new Promise(() => {});
const refuse = () => Promise.reject(new Error('refused'));
const answer = async () => 'answer';

function serverThat(ping, options = {}) {
  const server = { ping: vi.fn(ping) };
  return { ...server, dependency: new Dependency({ name: 'stock', ping: server.ping, ...options }) };
}

test('one outage opens the breaker, and no call is then spent on the server', async () => {
  const { dependency } = serverThat(refuse);
  await expect(dependency.run(refuse)).rejects.toEqual(new DependencyDown('stock is not working: refused'));
  const work = vi.fn(answer);
  await expect(dependency.run(work)).rejects.toThrow(DependencyDown);
  expect(work).not.toHaveBeenCalled();
  expect(dependency).toMatchObject({ breakerOpen: true, fault: 'stock is not working: refused' });
});

test('callers do not wait for a ping that hangs, and share it', async () => {
  const { dependency, ping } = serverThat(hang);
  await dependency.run(refuse).catch(() => {});
  for (let count = 0; count < 20; count++) await expect(dependency.run(answer)).rejects.toThrow(DependencyDown);
  expect(ping).toHaveBeenCalledOnce();
});

test('the first call after the server is back goes through', async () => {
  const { dependency, ping } = serverThat(refuse);
  await dependency.check();
  ping.mockImplementation(answer);
  expect(await dependency.run(answer)).toBe('answer');
  expect(dependency).toMatchObject({ breakerOpen: false, fault: undefined });
});

test('a call that hangs times out', async () => {
  const { dependency } = serverThat(hang, { timeoutMs: 20 });
  await expect(dependency.run(hang)).rejects.toThrow('stock is not working: No answer in 20 ms');
  expect(dependency.breakerOpen).toBe(true);
});

test('a stall of this process is not held against the server', async () => {
  const { dependency } = serverThat(answer, { timeoutMs: 100 });
  const calling = dependency.run(() => sleep(1).then(() => sleep(1, 'answer')));
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 150);
  expect(await calling).toBe('answer');
});

test('a failure that is no outage reaches the caller as it is', async () => {
  const { dependency } = serverThat(answer, { isOutage: () => false });
  await expect(dependency.run(refuse)).rejects.toEqual(new Error('refused'));
  expect(dependency.breakerOpen).toBe(false);
});
