import assert from 'node:assert/strict';
import { flashSale } from '../support/campaigns.js';
import { scrape } from '../support/metrics.js';
import { Clients } from './clients.js';
import type { Deployment, Node } from './deployment.js';
import { until, untilTrue } from './patience.js';
import { saleTerms } from './visits.js';

/**
 * Gives the function that waits for full service: each process reaches every server, and wins a claim directly and,
 * where there is a queue, another by a ticket, and every subscriber hears of these.
 */
export async function prepareRecovery({ nodes, subscribers, amqp }: Deployment, clients: Clients, onError) {
  const sale = (intake: string) => clients.create(0, flashSale({ ...saleTerms(), stock: 10_000, intake }));
  const sales = [await sale('direct'), ...(amqp ? [await sale('queued')] : [])];

  async function winOn(node: Node, campaign) {
    const withNoOther = new Clients([node], clients.record);
    return until(`a process took a ${campaign.intake} claim`, async () => {
      const claiming = withNoOther.claim(0, campaign);
      // A broken answer must not be lost among the repeats.
      claiming.catch(onError);
      const { order, code, queued } = await claiming;
      assert(order, code);
      assert.equal(queued, campaign.intake === 'queued');
      return order;
    });
  }

  async function recover(node: Node): Promise<void> {
    await until('a process reached every server', async () => {
      const down = Object.entries(await scrape(node)).filter(([name]) => name.startsWith('onrush_dependency_down'));
      assert.equal(down.filter(([, value]) => value === 0).length, amqp ? 4 : 1, down.join(' '));
    });
    const orders = await Promise.all(sales.map((campaign) => winOn(node, campaign)));
    for (const { subscription, arrived } of subscribers) {
      const heardOf = ({ id }) => arrived.findLast(({ data }) => data.id === id);
      await untilTrue(`events came by ${subscription.transport}`, () => orders.every(heardOf), 50);
    }
  }

  return async () => {
    if (amqp) await until('the consumer was connected', amqp.listen);
    await Promise.all(nodes.map(recover));
  };
}
