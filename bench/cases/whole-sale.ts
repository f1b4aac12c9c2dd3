// A million buyers come for 10,000 units of a group buy, and each does what the buyer's page does, while the shop works.
import { setTimeout as sleep } from 'node:timers/promises';
import type { WebSocket } from 'ws';
import { type Case, figureOf } from '../case.js';
import { assetsOf } from '../crowd-routes.js';
import { type Figures, percentilesOf, type Step } from '../figures.js';
import { type Buyer, newBuyer } from '../load/buyers.js';
import { type Answer, type Connection, openConnections } from '../load/connection.js';
import { openLiveSocket } from '../load/live-socket.js';
import { get, post, request } from '../load/requests.js';
import { memoryMb } from '../memory.js';
import { ampleItem, callAsShop, createGroupBuy, type Order } from '../shop.js';
import type { ShopAtWork } from '../shop-at-work.js';
import { startShop } from '../shop-process.js';
import { shopTargets } from '../shop-targets.js';
import type { Run, Trial, Workload } from '../trial.js';

/** As a gateway would keep. Each carries one buyer's visit after another. */
const connections = 2000;
const sizes = 10;

/** One buyer in so many opens a socket, and keeps it until as many others as there are connections have opened theirs. */
const buyersPerSocket = 50;

const pick = <Value>(values: Value[]): Value | undefined => values[Math.floor(Math.random() * values.length)];

class Sale {
  readonly timesMs = new Map<Step, number[]>();
  readonly sockets: WebSocket[] = [];
  answers = 0;
  shed = 0;
  wins = 0;

  constructor(
    readonly run: Run,
    readonly shop: ShopAtWork,
    readonly pageRequests: string[],
  ) {}

  async visit(connection: Connection, hasSocket: boolean): Promise<void> {
    const { campaignId } = this.run;
    const buyer = newBuyer();
    const own = `/v1/campaigns/${campaignId}`;
    const ask = (step: Step, text: string, ...statuses: number[]) => this.#ask(connection, step, text, statuses);

    for (const text of this.pageRequests) await ask('page', text, 200);
    const shown = await ask('storefront', get(`/v1/storefront/${campaignId}`, buyer.token), 200);
    if (hasSocket) await this.#watch(buyer);
    else await ask('orders', get(`/v1/orders?campaignId=${campaignId}`, buyer.token), 200);
    const open = await ask('teams', get(`${own}/teams?limit=30`, buyer.token), 200);
    const teamId = pick<{ id: string }>(JSON.parse(open.body).data)?.id;
    const pass = await ask('pass', post(`${own}/passes`, buyer.token, { teamId }), 201, 409);
    if (pass.status !== 201) return;

    const items: { sku: string; available: number }[] = JSON.parse(shown.body).items;
    const sku = (pick(items.filter(({ available }) => available > 0)) ?? pick(items))?.sku;
    const claim = (body: object) => ask('claim', post(JSON.parse(pass.body).path, buyer.token, body), 201, 409);
    let claimed = await claim({ sku, teamId });
    if (/"team_(full|closed)"/.test(claimed.body)) claimed = await claim({ sku });
    if (claimed.status !== 201) return;
    const order: Order = JSON.parse(claimed.body);
    this.wins++;
    this.shop.pay(order);
    await ask('orders', get(`/v1/orders/${order.id}`, buyer.token), 200);
    await ask('teams', get(`/v1/teams/${order.teamId}`, buyer.token), 200);
  }

  /** A 503 is asked again after its second, and the time runs on. */
  async #ask(connection: Connection, step: Step, text: string, statuses: number[]): Promise<Answer> {
    const startMs = performance.now();
    for (;;) {
      const answer = await connection.send(text);
      this.answers++;
      if (statuses.includes(answer.status)) {
        this.#note(step, startMs);
        return answer;
      }
      if (answer.status !== 503) throw new Error(`The ${step} was answered with ${answer.status}: ${answer.body}`);
      this.shed++;
      await sleep(1000);
    }
  }

  async #watch(buyer: Buyer): Promise<void> {
    const startMs = performance.now();
    const socket = await openLiveSocket(this.run.url, this.run.campaignId, buyer, { perMessageDeflate: false });
    await new Promise<void>((resolve, reject) =>
      socket.on('message', (data) => {
        if (String(data).startsWith('{"type":"snapshot"')) resolve();
        if (String(data).startsWith('{"type":"error"')) reject(new Error(String(data)));
      }),
    );
    socket.removeAllListeners('message');
    this.#note('socket', startMs);
    if (this.sockets.push(socket) > connections) this.sockets.shift()?.close();
  }

  #note(step: Step, startMs: number): void {
    const timeMs = performance.now() - startMs;
    if (!this.timesMs.get(step)?.push(timeMs)) this.timesMs.set(step, [timeMs]);
  }
}

const saleTo =
  (buyers: number): Workload =>
  async (run) => {
    const { url, campaignId, pid } = run;
    const stock = Math.ceil(buyers / 100 / sizes);
    const items = Array.from({ length: sizes }, (_, size) => ({ ...ampleItem, sku: `size-${size}`, stock }));
    await createGroupBuy(url, campaignId, { items, protection: { pass: true } });
    const pagePaths = [`/buy/${campaignId}`, ...(await assetsOf(url))];
    const pageRequests = pagePaths.map((path) => request(`GET ${path}`, { 'Accept-Encoding': 'gzip' }));
    const gateway = await openConnections(url, Math.min(connections, buyers));
    const sale = new Sale(run, await startShop(url, campaignId), pageRequests);

    const startMs = performance.now();
    let come = 0;
    await Promise.all(
      gateway.map(async (connection) => {
        while (come < buyers) await sale.visit(connection, come++ % buyersPerSocket === 0);
      }),
    );
    const saleSeconds = (performance.now() - startMs) / 1000;
    const figures: Figures = {
      saleSeconds,
      answersPerSecond: sale.answers / saleSeconds,
      shedPercent: (100 * sale.shed) / sale.answers,
      ...(await sale.shop.stop()),
      peakMemoryMb: memoryMb(pid, 'peak'),
    };
    for (const [step, timesMs] of sale.timesMs) figures[`${step}P99Ms`] = percentilesOf(timesMs).p99Ms;
    for (const socket of sale.sockets) socket.terminate();
    for (const { socket } of gateway) socket.destroy();

    const after = await callAsShop<{ items: { sold: number }[] }>(url, 'GET', `/v1/campaigns/${campaignId}`);
    const sold = after.items.reduce((sum, item) => sum + item.sold, 0);
    if (sold !== sale.wins) throw new Error(`${sale.wins} buyers won and paid, but ${sold} units are sold.`);
    return { figures: { ...figures, soldPercent: (100 * sold) / (stock * sizes) } };
  };

export const wholeSale: Case = (database, scale) => {
  const buyers = Math.ceil(1_000_000 * scale);
  const trial: Trial = {
    title: `A whole sale to ${buyers.toLocaleString('en')} buyers`,
    design: 'onrush',
    database,
    distanceMs: 1,
    warmUp: saleTo(3000),
    workload: saleTo(buyers),
  };
  const memory = figureOf(`${trial.title}: peak RSS`, [trial, 'peakMemoryMb'], {
    unit: ' MB',
    bound: 'under',
    must: 600,
  });
  return { trials: [trial], targets: [...shopTargets(trial), memory] };
};
