import assert from 'node:assert/strict';
import { bodyOf, withKey } from '../support/client.js';
import { sumOf } from '../support/entries.js';
import type { Clients } from './clients.js';
import { until, untilTrue } from './patience.js';

/** Every refund of the load puts its units back on sale. */
export const unitsIn = (orders = []) =>
  sumOf(orders.map(({ quantity, refundedQuantity = 0 }) => quantity - refundedQuantity));

const longSeconds = 3600;

const shopDoes = (clients: Clients, call) => bodyOf(clients.ask(0, ({ shop }) => call(shop)));

/** By the orders, and not by Onrush's counters. It waits for the load's own holds to end. */
function unitsTaken(clients: Clients, { id }): Promise<number> {
  return until(`the holds of ${id} had ended`, async () => {
    const orders = await clients.shop.list('/v1/orders', { campaignId: id });
    const taken = orders.filter(({ state }) => ['held', 'paid', 'awarded', 'settled'].includes(state));
    const isLong = ({ expiresAt }) => Date.parse(expiresAt) > Date.now() + 60_000;
    assert(
      taken.every((order) => order.state !== 'held' || isLong(order)),
      'One is still held.',
    );
    return unitsIn(taken);
  });
}

const buyers = {
  async red_packet(clients: Clients, packet) {
    for (let left = packet.shares - (await unitsTaken(clients, packet)); left > 0; left--)
      await clients.claim(0, packet);
  },

  async flash_sale(clients: Clients, sale) {
    await untilTrue('the last wave had started', async () => !(await clients.shop.campaign(sale)).nextWave);
    await shopDoes(clients, (shop) => shop.edit(sale, { payWithinSeconds: longSeconds, perBuyerLimit: null }));
    // A ticket may time out, or one whose answer was lost may still be in the queue and take some units first.
    for (let tries = 0; tries < 3; tries++) {
      const quantity = sale.items[0].stock - (await unitsTaken(clients, sale));
      if (quantity > 0) await clients.claim(0, sale, { quantity });
    }
  },

  /** A team opens only if it leaves a unit for each other seat, so a team's worth is added for a last team to take. */
  async group_buy(clients: Clients, sale) {
    const { items, teamSize } = sale;
    await shopDoes(clients, (shop) =>
      shop.edit(sale, { payWithinSeconds: longSeconds, formWithinSeconds: longSeconds }),
    );
    await shopDoes(clients, (shop) => shop.changeStock(sale, teamSize, withKey('last team')));
    const { order } = await clients.claim(0, sale, {
      quantity: items[0].stock - (await unitsTaken(clients, sale)) + 1,
    });
    for (let seat = 1; order && seat < teamSize; seat++) await clients.claim(0, sale, { teamId: order.teamId });
  },
};

/** Buys all that should be left of a campaign, through its usual intake. Gives the outcome of one more claim. */
export async function buyUp(clients: Clients, campaign): Promise<string> {
  await buyers[campaign.kind](clients, campaign);
  return (await clients.claim(1, campaign)).code ?? 'a win';
}
