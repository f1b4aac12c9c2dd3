// Strangers who each send 99 requests ahead, and read none of the answers.
import { once } from 'node:events';
import { connect, type Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { limits } from '../../src/protocol/limits.js';
import { type Case, figureOf } from '../case.js';
import { thousandItems } from '../crowd-routes.js';
import { flashSale } from '../flash-sale.js';
import { get } from '../load/requests.js';
import { memoryMb } from '../memory.js';
import { createFlashSale } from '../shop.js';
import { startShop } from '../shop-process.js';
import type { Trial, Workload } from '../trial.js';

async function open(url: string): Promise<Socket> {
  const { hostname, port } = new URL(url);
  const socket = connect(Number(port), hostname).pause();
  await once(socket, 'connect');
  return socket.on('error', () => {});
}

/** All are accepted first, and then send in one instant, which is the worst order. */
const askingFor =
  (path: string, connections: number): Workload =>
  async ({ url, campaignId, pid, seconds }) => {
    await createFlashSale(url, campaignId, { items: thousandItems });
    const sockets: Socket[] = [];
    while (sockets.length < connections) sockets.push(await open(url));
    const shop = await startShop(url, campaignId);
    const requests = get(path.replace(':id', campaignId)).repeat(limits.pipelinedRequests - 1);
    for (const socket of sockets) socket.write(requests);
    await sleep(seconds * 1000);
    const { slowestReadMs, slowestConsoleMs } = await shop.stop();
    const peakMemoryMb = memoryMb(pid, 'peak');
    for (const socket of sockets) socket.destroy();
    return { figures: { peakMemoryMb, slowestReadMs, slowestConsoleMs } };
  };

export const askingAhead: Case = (database, scale) => {
  const trials = ['/openapi.json', '/v1/storefront/:id'].flatMap((path) =>
    [100, 10_000].map(
      (size): Trial => ({
        title: `${Math.ceil(size * scale).toLocaleString('en')} connections ask ahead for ${path}`,
        design: 'onrush',
        database,
        warmUp: flashSale,
        workload: askingFor(path, Math.ceil(size * scale)),
        minSeconds: 10,
      }),
    ),
  );
  const goal = { unit: ' MB', bound: 'under', must: 400 } as const;
  return {
    trials,
    targets: trials.map((trial) => figureOf(`${trial.title}: peak RSS`, [trial, 'peakMemoryMb'], goal)),
  };
};
