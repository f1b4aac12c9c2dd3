import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Answer, bodyOf, callersOf, withKey } from '../support/client.js';
import { patienceMs, within } from './patience.js';

type Callers = ReturnType<typeof callersOf>;

/** What the clients asked and were told. Nothing in it comes from looking back at Onrush. */
const emptyRecord = () => ({
  campaigns: [],
  /** By buyer, each of whom has one claim and one key. `inDoubt` if an attempt got no final answer. */
  claims: new Map<string, { inDoubt: boolean; phone?: string }>(),
  /** Each order, every time that an answer showed it. */
  orders: [],
  payments: [],
  blocks: [],
  requests: 0,
  repeats: 0,
  tickets: 0,
});

/** The shop and its buyers. They follow the manual: with no final answer, they send the same call again. */
export class Clients {
  readonly #callers: Callers[];
  readonly #attempts: Promise<unknown>[] = [];

  constructor(
    servers: { url: string }[],
    readonly record = emptyRecord(),
  ) {
    this.#callers = servers.map(callersOf);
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
  async ask(first: number, call: (callers: Callers) => Promise<Answer>, onDoubt = () => {}): Promise<Answer> {
    const giveUpAtMs = performance.now() + patienceMs;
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
    assert(status < 300, JSON.stringify(body));
    this.record.campaigns.push(body);
    return body;
  }

  /** Gives the order that was won, or else the `code` of the refusal. `queued` tells if it went by a ticket. */
  async claim(first: number, campaign, request = {}, phone?: string) {
    const buyerId = `buyer-${this.record.claims.size}`;
    const claim = { inDoubt: false, phone };
    this.record.claims.set(buyerId, claim);
    const send = async ({ buyer }: Callers) =>
      this.#note(await buyer(buyerId, { phone: phone ?? buyerId }).claim(campaign, request, withKey('key')));
    let { body } = await this.ask(first, send, () => {
      claim.inDoubt = true;
    });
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

  /** Gives the payment's outcome. */
  async pay(first: number, order, payment: { reference: string; channel: string }): Promise<string> {
    const { outcome, order: shown } = await bodyOf(this.ask(first, ({ shop }) => shop.pay(order, payment)));
    this.record.orders.push(shown);
    this.record.payments.push({ orderId: order.id, reference: payment.reference, amount: order.amount, outcome });
    return outcome;
  }

  async block(first: number, { buyerId }): Promise<void> {
    const call = ({ shop }: Callers) => shop.put(`/v1/buyers/${buyerId}/block`, { cancelHolds: true });
    this.record.blocks.push(await bodyOf(this.ask(first, call)));
  }

  /** Moves an order to the state. Only a cancel can come too late, and then the hold has expired. */
  async change(first: number, state: string, call: (callers: Callers) => Promise<Answer>): Promise<void> {
    const { outcome, body } = this.#note(await this.ask(first, call));
    const isTooLate = state === 'cancelled' && body.state === 'expired';
    assert.deepEqual([outcome, body.state], isTooLate ? ['wrong_state', 'expired'] : [200, state]);
  }

  #note(answer: Answer): Answer {
    if (answer.status < 300 && answer.body.state !== 'queued') this.record.orders.push(answer.body);
    return answer;
  }
}
