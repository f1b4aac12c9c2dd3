import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { inSeconds } from '../support/campaigns.js';
import { type Answer, bodyOf, type Client, callersOf, withKey } from '../support/client.js';
import { patienceMs, until, within } from './patience.js';

type Callers = ReturnType<typeof callersOf>;
type AsBuyer = (buyer: Client, metadata: object) => Promise<Answer>;

/** What the clients asked and were told. Nothing in it comes from looking back at Onrush. */
const emptyRecord = () => ({
  campaigns: [],
  /** By buyer, each of whom has one claim and one key. `inDoubt` if an attempt got no final answer. */
  claims: new Map<string, { inDoubt: boolean; phone?: string }>(),
  /** Each order, every time that an answer showed it. */
  orders: [],
  /** Likewise. */
  entries: [],
  /** By campaign, as shown before its draw. */
  seedHashes: new Map<string, string>(),
  payments: [],
  /** The partial ones. */
  refunds: [],
  blocks: [],
  /** The order of each buyer who was erased, as it was before. */
  erasures: [],
  requests: 0,
  repeats: 0,
  tickets: 0,
});

/** The shop and its buyers. They follow the manual: with no final answer, they send the same call again. */
export class Clients {
  readonly #callers: Callers[];
  readonly #attempts: Promise<unknown>[] = [];

  /** How many erasures are under way. */
  erasing = 0;

  constructor(
    readonly servers: { url: string; program?: string }[],
    readonly record = emptyRecord(),
  ) {
    this.#callers = servers.map(callersOf);
  }

  /** Whether version 0.1.0 is serving, which knows fewer calls. */
  get callsReleased(): boolean {
    return this.servers.some(({ program }) => program);
  }

  /** For reads, which are not recorded. */
  get shop() {
    return this.#callers[0].shop;
  }

  /** Also waits for the attempts that were given up on. */
  untilAnswered(): Promise<unknown> {
    return Promise.all(this.#attempts);
  }

  /** Starts at process `first`, and goes round. An attempt that is given up on stays open, and races the next. */
  async ask(
    first: number,
    call: (callers: Callers) => Promise<Answer>,
    { onDoubt = () => {}, waitMs = patienceMs } = {},
  ): Promise<Answer> {
    const giveUpAtMs = performance.now() + waitMs;
    for (let attempt = 0; ; attempt++) {
      this.record.requests++;
      const answering = call(this.#callers[(first + attempt) % this.#callers.length]).catch((error) => {
        // This is how `fetch` reports a lost connection.
        if (!(error instanceof TypeError)) throw error;
      });
      this.#attempts.push(answering);
      const answer = await within(2000 * (attempt + 1), answering);
      if (answer && answer.status !== 503 && answer.status !== 429) return answer;
      assert(performance.now() < giveUpAtMs, `No final answer, the last being ${answer?.outcome}, to ${call}`);
      this.record.repeats++;
      onDoubt();
      await sleep(Math.min(attempt * 500, 1000));
    }
  }

  async create(first: number, settings) {
    const { status, body } = await this.ask(first, ({ shop }) =>
      shop.post('/v1/campaigns', settings, withKey(settings.id)),
    );
    // An outage has outlasted the time for entries, or the whole sale.
    const passed = ['drawAt', 'endsAt'].find((field) => Date.now() >= Date.parse(settings[field]));
    if (status === 400 && passed) return this.create(first, { ...settings, id: randomUUID(), [passed]: inSeconds(5) });
    assert(status < 300, JSON.stringify(body));
    this.record.campaigns.push(body);
    if (body.kind === 'draw') {
      const draw = await bodyOf(this.ask(first, ({ anonymous }) => anonymous.get(`/v1/campaigns/${body.id}/draw`)));
      this.record.seedHashes.set(body.id, draw.seedHash);
    }
    return body;
  }

  async #askAsNewBuyer(first: number, phone: string | undefined, call: AsBuyer) {
    const buyerId = `buyer-${this.record.claims.size}`;
    const claim = { inDoubt: false, phone };
    this.record.claims.set(buyerId, claim);
    const send = ({ buyer }: Callers) =>
      call(buyer(buyerId, { phone: phone ?? buyerId }), { to: `the home of ${buyerId}` });
    const { body } = await this.ask(first, send, { onDoubt: () => Object.assign(claim, { inDoubt: true }) });
    return body;
  }

  /** Gives the order that was won, or else the `code` of the refusal. `queued` tells if it went by a ticket. */
  async claim(first: number, campaign, request = {}, phone?: string) {
    let body = await this.#askAsNewBuyer(first, phone, async (buyer, metadata) =>
      this.#note(await buyer.claim(campaign, { ...request, metadata }, withKey('key'))),
    );
    const { buyerId } = body;
    const queued = body.state === 'queued';
    if (queued) this.record.tickets++;
    for (let pauseMs = 100; body.state === 'queued'; pauseMs = Math.min(pauseMs * 2, 1000)) {
      assert(Date.now() < Date.parse(body.decideBy) + patienceMs, `The ticket ${body.id} was never decided.`);
      await sleep(pauseMs);
      body = this.#note(await this.ask(first, ({ buyer }) => buyer(buyerId).get(`/v1/orders/${body.id}`))).body;
      assert(body.state, `A ticket was answered with ${body.code}.`);
    }
    return body.code ? { code: body.code, queued } : { order: body, queued };
  }

  /** Gives the entry, or else the refusal. */
  enter(first: number, campaign, request: object) {
    return this.#askAsNewBuyer(first, undefined, async (buyer) =>
      this.#noteEntry(await buyer.enter(campaign, request, withKey('key'))),
    );
  }

  async readEntry(first: number, { id, buyerId }) {
    return bodyOf(this.#noteEntry(await this.ask(first, ({ buyer }) => buyer(buyerId).get(`/v1/entries/${id}`))));
  }

  /** It comes too late if the entry has won. */
  async withdraw(first: number, { id, buyerId }): Promise<void> {
    const call = ({ buyer }: Callers) => buyer(buyerId).withdraw({ id });
    const { outcome, body } = this.#noteEntry(await this.ask(first, call));
    assert.deepEqual([outcome, body.state], outcome === 200 ? [200, 'withdrawn'] : ['wrong_state', 'won']);
  }

  async readWin(first: number, { orderId, buyerId }) {
    return bodyOf(this.#note(await this.ask(first, ({ buyer }) => buyer(buyerId).get(`/v1/orders/${orderId}`))));
  }

  /** Gives the payment's outcome. */
  async pay(first: number, order, payment: { reference: string; channel: string; charged?: number }): Promise<string> {
    const { outcome, order: shown } = await bodyOf(this.ask(first, ({ shop }) => shop.pay(order, payment)));
    this.record.orders.push(shown);
    const { id: orderId, amount } = order;
    this.record.payments.push({ orderId, ...payment, amount, charged: payment.charged ?? amount, outcome });
    return outcome;
  }

  /** Gives the outcome. */
  async refundPart(first: number, { id }, part: { amount?: number; quantity?: number; note: string }) {
    const call = ({ shop }: Callers) =>
      shop.post(`/v1/orders/${id}/refund`, { restock: true, ...part }, withKey(part.note));
    const { outcome, body } = this.#note(await this.ask(first, call));
    if (outcome === 200) this.record.refunds.push(body.refund);
    return outcome;
  }

  async block(first: number, { buyerId }): Promise<void> {
    const call = ({ shop }: Callers) => shop.put(`/v1/buyers/${buyerId}/block`, { cancelHolds: true });
    this.record.blocks.push(await bodyOf(this.ask(first, call)));
  }

  /** For the buyer of an order in a sale that is ending. First their hold must end, and their refunds be paid out. */
  async erase(first: number, order): Promise<void> {
    const { buyerId } = order;
    this.erasing++;
    // A call of theirs that was given up on could otherwise arrive afterwards.
    await this.untilAnswered();
    const { data } = await bodyOf(this.ask(first, ({ shop }) => shop.get('/v1/refunds', { payeeId: buyerId })));
    for (const { id } of data)
      await bodyOf(this.ask(first, ({ shop }) => shop.post(`/v1/refunds/${id}/complete`, { reference: 'payout' })));
    const call = ({ shop }: Callers) => shop.post(`/v1/buyers/${buyerId}/erase`, {});
    // It gives way to the sale, and each fault may make it start its search again.
    await until(`${buyerId} could be erased`, () => bodyOf(this.ask(first, call, { waitMs: 3_600_000 })));
    this.record.erasures.push(order);
    this.erasing--;
  }

  /** Moves an order to the state. Only a cancel can come too late, and then the hold has expired. */
  async change(first: number, state: string, call: (callers: Callers) => Promise<Answer>): Promise<void> {
    const { outcome, body } = this.#note(await this.ask(first, call));
    const isTooLate = state === 'cancelled' && body.state === 'expired';
    assert.deepEqual([outcome, body.state], isTooLate ? ['wrong_state', 'expired'] : [200, state]);
  }

  #noteEntry(answer: Answer): Answer {
    if (answer.status < 300) this.record.entries.push(answer.body);
    return answer;
  }

  #note(answer: Answer): Answer {
    if (answer.status < 300 && answer.body.state !== 'queued') this.record.orders.push(answer.body);
    return answer;
  }
}
