/**
 * A crash is a kill with no chance to tidy up, and a hang is SIGSTOP. A node's proxy finds a commit by a text that only
 * that round trip has, and can hold back the commit or its answer. Only a process that a fault killed is started again.
 */
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import type { ThrowawayServer } from '../support/servers/throwaway-server.js';
import type { Fault, Strike } from './fault.js';
import { patienceMs, untilTrue, within } from './patience.js';
import { scenarioFaults } from './scenario-faults.js';

async function trapCommit({ node, channel }: Strike) {
  return (await within(patienceMs, node.proxy.trap(channel))) ?? assert.fail('A process has stopped committing.');
}

/** Lets the commit through and keeps its answer back. Another fault may end the connection first. */
async function trapAnswer(strike: Strike) {
  const link = await trapCommit(strike);
  link.deliverRequests();
  await untilTrue('a commit was answered', () => link.client.writableLength > 0 || !link.client.writable, 5);
  return link;
}

async function kill({ node, lastsMs }: Strike): Promise<void> {
  await node.lives[0].kill();
  await sleep(lastsMs);
  await node.start();
}

async function freeze({ node, lastsMs }: Strike): Promise<void> {
  node.lives[0].signal('SIGSTOP');
  await sleep(lastsMs);
  node.lives[0].signal('SIGCONT');
}

type ServerPart = Exclude<Fault['part'], 'node' | 'webhook'>;

const outage =
  (begin: (server: ThrowawayServer) => unknown, end: (server: ThrowawayServer) => unknown) =>
  (part: ServerPart, weight: number, lastsMs: Fault['lastsMs']): Fault => ({
    part,
    weight,
    lastsMs,
    async inflict({ deployment, lastsMs }) {
      await begin(deployment[part]);
      await sleep(lastsMs);
      await end(deployment[part]);
    },
  });

const crash = outage(
  (server) => server.halt(),
  (server) => server.resume(),
);

const hang = outage(
  (server) => server.freeze(),
  (server) => server.thaw(),
);

const onNode = (weight: number, lastsMs: Fault['lastsMs'], inflict: Fault['inflict']): Fault => ({
  part: 'node',
  weight,
  lastsMs,
  inflict,
});

export const faults = {
  'Process killed': onNode(7, [0, 1000], kill),

  'Process killed between commit and answer': onNode(6, [0, 1000], async (strike) => {
    await trapAnswer(strike);
    await kill(strike);
  }),

  'Process frozen': onNode(7, [500, 6000], freeze),

  'Process frozen with a campaign locked': onNode(3, [2000, 8000], async (strike) => {
    const link = await trapCommit(strike);
    await freeze(strike);
    link.deliverRequests();
    link.deliverReplies();
  }),

  'Connection dropped before the commit': onNode(8, [0, 0], async (strike) => (await trapCommit(strike)).drop()),

  'Connection dropped after the commit': onNode(8, [0, 0], async (strike) => (await trapAnswer(strike)).drop()),

  'Commit delivered after its connection dropped': onNode(7, [100, 2000], async (strike) => {
    const link = await trapCommit(strike);
    link.dropClient();
    await sleep(strike.lastsMs);
    link.deliverRequests();
  }),

  'Database silent to one process': onNode(3, [2000, 10_000], async ({ node: { proxy }, lastsMs }) => {
    proxy.fallSilent();
    await sleep(lastsMs);
    proxy.close();
    await proxy.open();
  }),

  'Database crashed and restarted': crash('database', 8, [0, 1500]),

  'Redis flushed': {
    part: 'redis',
    weight: 9,
    lastsMs: [0, 0],
    inflict: ({ deployment }) => deployment.redis.command('flushall'),
  },

  'Redis hung': hang('redis', 8, [500, 4000]),
  'Redis crashed and restarted': crash('redis', 4, [0, 2000]),
  'RabbitMQ hung': hang('rabbitmq', 4, [500, 4000]),
  'RabbitMQ crashed and restarted': crash('rabbitmq', 3, [0, 1000]),
  'ZooKeeper hung': hang('zookeeper', 3, [500, 6000]),
  'ZooKeeper crashed and restarted': crash('zookeeper', 4, [0, 2000]),

  'Webhook receiver stalled': {
    part: 'webhook',
    weight: 8,
    lastsMs: [500, 4000],
    async inflict({ deployment: { webhook }, lastsMs }) {
      webhook.stalled = true;
      await sleep(lastsMs);
      webhook.stalled = false;
    },
  },

  ...scenarioFaults,
} satisfies Record<string, Fault>;

export type FaultName = keyof typeof faults;
