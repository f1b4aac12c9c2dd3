import { once } from 'node:events';
import http, { type IncomingMessage } from 'node:http';
import https from 'node:https';
import { weightOfEvent } from '../../ledger/events/event-batches.js';
import type { Event } from '../../protocol/events.js';
import { limits } from '../../protocol/limits.js';
import type { WebhookSettings } from '../../protocol/subscriptions.js';
import { fingerprint } from '../../toolkit/fingerprint.js';
import type { Subscription } from '../subscriptions.js';
import { type Outcome, type Transport, unanswered } from '../transport.js';
import { guardedLookup } from './forbidden-addresses.js';
import { signedHeaders } from './signature.js';

/** What a gateway answers while the shop behind it is away or overloaded. */
const statusesOfAbsence = [429, 502, 503, 504];

/** Shorter than most servers keep an idle connection, so that a call seldom meets one that is closing. */
const idleConnectionMs = 4000;

function retryAfterMsOf({ headers: { 'retry-after': header = '' } }: IncomingMessage): number | undefined {
  const waitMs = /^\d+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now();
  return waitMs > 0 ? waitMs : undefined;
}

async function readStart(response: IncomingMessage): Promise<string> {
  let read = Buffer.alloc(0);
  for await (const chunk of response) {
    read = Buffer.concat([read, chunk]);
    if (read.length > limits.webhookAnswerBytes) break;
  }
  return read.toString('utf8', 0, limits.webhookAnswerBytes);
}

export class WebhookTransport implements Transport {
  readonly concurrency: number;
  readonly ordered = false;
  readonly #url: URL;
  readonly #protocol: typeof http | typeof https;
  readonly #agent: http.Agent;

  constructor(readonly subscription: Subscription<WebhookSettings>) {
    this.concurrency = subscription.settings.concurrency;
    this.#url = new URL(subscription.settings.url);
    this.#protocol = this.#url.protocol === 'https:' ? https : http;
    const sockets = { keepAlive: true, timeout: idleConnectionMs, lookup: guardedLookup, autoSelectFamily: true };
    this.#agent = new this.#protocol.Agent(sockets);
  }

  /** An event about a campaign lists all of its items, and counts as that many. */
  pack(events: Event[]): Event[][] {
    const groups: Event[][] = [];
    let room = 0;
    for (const event of events) {
      const weight = Math.max(1, weightOfEvent(event.data) - 1);
      if (weight > room) {
        groups.push([]);
        room = this.subscription.settings.batchSize ?? 1;
      }
      groups.at(-1)?.push(event);
      room -= weight;
    }
    return groups;
  }

  async send(events: Event[], signal: AbortSignal): Promise<Outcome[]> {
    const [first] = events as [Event];
    const outcome = await (this.subscription.settings.batchSize === null
      ? this.#post(first.id, first, signal)
      : this.#post(`batch-${fingerprint(events.map(({ id }) => id))}`, { events }, signal));
    return events.map(() => outcome);
  }

  async resend(event: Event, signal: AbortSignal): Promise<Outcome> {
    return (await this.send([event], signal))[0];
  }

  async close(): Promise<void> {
    this.#agent.destroy();
  }

  async #post(id: string, payload: object, signal: AbortSignal): Promise<Outcome> {
    const { secrets, settings } = this.subscription;
    const body = Buffer.from(JSON.stringify(payload));
    const headers = {
      'content-type': 'application/json',
      'user-agent': 'Onrush',
      ...signedHeaders(secrets, id, body, Date.now()),
    };
    let deadline: NodeJS.Timeout | undefined;
    let arrived = false;
    try {
      const request = this.#protocol.request(this.#url, { method: 'POST', agent: this.#agent, headers, signal });
      request.once('finish', () => {
        arrived = true;
      });
      // With no listener, Node would close the socket and say nothing.
      request.once('upgrade', (_, socket) => {
        socket.destroy();
        request.emit('error', new Error('The receiver answered 101'));
      });
      const giveUp = () => request.destroy(new Error(`No answer in ${settings.timeoutSeconds} s`));
      deadline = setTimeout(giveUp, settings.timeoutSeconds * 1000);
      const [response] = (await once(request.on('error', () => {}).end(body), 'response')) as [IncomingMessage];
      const status = response.statusCode as number;
      const answer = await readStart(response).catch(() => null);
      if (status >= 200 && status < 300) return undefined;
      const error = `The receiver answered ${status}${status >= 300 && status < 400 ? ', and redirects are not followed' : ''}`;
      return {
        error,
        status,
        answer,
        unreachable: statusesOfAbsence.includes(status),
        arrived: true,
        retryAfterMs: retryAfterMsOf(response),
      };
    } catch (thrown) {
      signal.throwIfAborted();
      // With several addresses to try, the error has only a code.
      const { message, code } = thrown as NodeJS.ErrnoException;
      return { ...unanswered(message || String(code), true), arrived };
    } finally {
      clearTimeout(deadline);
    }
  }
}
