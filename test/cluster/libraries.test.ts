import { expect, test } from 'vitest';
import { findFreePort, loopback } from '../support/servers/free-port.js';
import { startOnrush } from '../support/servers/onrush.js';

const nodeFlags = ['--import', new URL('./note-libraries.js', import.meta.url).href];

test.concurrent.for([
  ['', undefined, undefined],
  ['ioredis', 'ONRUSH_REDIS_URL', 'redis'],
  ['amqplib', 'ONRUSH_AMQP_URL', 'amqp'],
  ['node-zookeeper-client', 'ONRUSH_ZOOKEEPER_URL', 'zookeeper'],
])(
  'a process loads [%s] alone for %s, and starts though that server is absent',
  async ([library, variable, scheme]) => {
    const env = variable && { [variable]: `${scheme}://${loopback}:${await findFreePort()}` };
    const { code, stdout, stderr } = await (await startOnrush({ env, nodeFlags })).terminate();
    expect(code, stderr).toBe(0);
    expect(stdout).toContain(`Loaded: [${library}]`);
  },
);
