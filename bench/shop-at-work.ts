// What the shop does during a sale: it pays, reads, takes webhooks and watches the console.
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Figures } from './figures.js';
import { callAsShop, type Order } from './shop.js';
import { receiveWebhooks } from './subscribers.js';
import { until } from './until.js';

/** Gives the cookie of a new operator. */
async function logIn(url: string): Promise<string> {
  const invitation = { name: randomUUID(), role: 'viewer' };
  const { link } = await callAsShop<{ link: { path: string } }>(url, 'POST', '/v1/operators', invitation);
  const { headers } = await fetch(`${url}/v1/links/accept`, {
    method: 'POST',
    headers: { 'content-type': 'application/json', 'x-onrush-csrf': '1' },
    body: JSON.stringify({ token: link.path.split('#')[1], password: randomUUID() }),
  });
  return headers.getSetCookie()[0]?.split(';')[0] as string;
}

export interface ShopAtWork {
  pay(order: Pick<Order, 'id' | 'amount'>): void;
  /** Waits for the webhook of each payment. Gives the slowest of each kind of work, and throws if any failed. */
  stop(): Promise<Figures>;
}

export async function openShop(url: string, campaignId: string): Promise<ShopAtWork> {
  const cookie = await logIn(url);
  const slowest = { slowestPaymentMs: 0, slowestReadMs: 0, slowestConsoleMs: 0, webhookLagMs: 0 };
  const unheard = new Set<string>();
  const receiver = await receiveWebhooks(null, ({ timestamp, data }) => {
    if (unheard.delete(data.id))
      slowest.webhookLagMs = Math.max(slowest.webhookLagMs, Date.now() - Date.parse(timestamp));
  });
  const subscription = { ...receiver.settings, types: ['order.paid'] };
  const { id } = await callAsShop<{ id: string }>(url, 'POST', '/v1/subscriptions', subscription);
  const failures: unknown[] = [];
  const payments: Promise<void>[] = [];
  let isOpen = true;

  async function time(figure: keyof typeof slowest, call: () => Promise<unknown>): Promise<void> {
    const startMs = performance.now();
    await call().catch((error) => failures.push(error));
    slowest[figure] = Math.max(slowest[figure], performance.now() - startMs);
  }

  async function readAsOperator(path: string): Promise<void> {
    const response = await fetch(url + path, { headers: { cookie } });
    const text = await response.text();
    if (!response.ok) throw new Error(`The console's ${path} answered ${response.status}: ${text}`);
  }

  const orders = `/v1/orders?campaignId=${campaignId}&order=newest&limit=20`;
  const screen = ['/v1/campaigns', `/v1/campaigns/${campaignId}`, `/v1/campaigns/${campaignId}/stats`, orders];
  const look = () =>
    Promise.all([
      time('slowestReadMs', () => callAsShop(url, 'GET', orders)),
      time('slowestConsoleMs', () => Promise.all(screen.map(readAsOperator))),
    ]);
  await look();
  const watching = (async () => {
    while (isOpen) await Promise.all([look(), sleep(500)]);
  })();

  return {
    pay({ id, amount }) {
      unheard.add(id);
      const body = { reference: id, amount };
      payments.push(time('slowestPaymentMs', () => callAsShop(url, 'POST', `/v1/orders/${id}/pay`, body)));
    },
    async stop() {
      isOpen = false;
      await Promise.all([watching, ...payments]);
      if (failures.length === 0) await until('every payment had its webhook', () => unheard.size === 0);
      await callAsShop(url, 'DELETE', `/v1/subscriptions/${id}`);
      receiver.close();
      if (failures.length > 0) throw failures[0];
      return slowest;
    },
  };
}
