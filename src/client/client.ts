import type { EntryView } from '../protocol/entries.js';
import type { EventPage } from '../protocol/events.js';
import type { OrderView, TicketView } from '../protocol/orders.js';
import { buy } from './buy.js';
import { type FollowOptions, followEvents } from './follow-events.js';
import { joinLine } from './join-line.js';
import { Live, type LiveOptions, type OpenSocket } from './live.js';
import type { Operation } from './operation.js';
import { type Calls, type ClaimInput, operations } from './operations.js';
import { prepareRequest } from './prepare-request.js';
import type { BuyOptions } from './protection.js';
import type { Result } from './result.js';
import { type Connection, send } from './send.js';
import { type WaitOptions, waitForTicket } from './tickets.js';
import { type TokenSource, Tokens } from './tokens.js';

export interface ClientOptions {
  /** Where Onrush is served, with any path that a gateway puts in front. */
  url: string;
  /**
   * An API key or a buyer token. A function is called at first need, and again after a 401. Make a new client for
   * another buyer.
   */
  token?: TokenSource;
  /** For each attempt, and for the token's function. 15,000 by default. */
  timeoutMs?: number;
  /**
   * Attempts after the first. 4 by default. Each waits for `Retry-After`, plus a back-off with jitter that doubles from
   * 0.2–0.4 s up to 5 s. If `Retry-After` is over 30 s, the refusal is given at once.
   *
   * Every call is tried again after a 429. A call that is safe to repeat is also tried again after 408, 502, 503, 504,
   * a time-out or a lost connection. Those are the reads, the calls that take an idempotency key, and the calls that
   * change nothing more when repeated, such as `payOrder` and `setStock`, unless they are given a `version`. Other
   * edits, `addItem`, most deletions, changes to subscriptions and replays are not safe to repeat.
   */
  retries?: number;
  /** Sent with every call. */
  headers?: Record<string, string>;
  /** As for `fetch`. By default a browser sends cookies to the page's own origin. */
  credentials?: 'omit' | 'same-origin' | 'include';
}

/**
 * Each call of `/openapi.json` is a method, named by its `operationId`. Its arguments are the ids in its path, then its
 * query or body if it has one, then `CallOptions`. An import takes its file before its query, and an export gives a
 * stream.
 *
 * A call throws a `NoAnswerError` if Onrush does not answer, or if only a gateway's page or a redirect comes. If the
 * signal aborts or the token's function fails, it throws that reason.
 *
 * Ids are escaped for you. No URL can hold the id `.` or `..`, and no header can hold a key with a space at either end.
 * Those are refused as `invalid_request` without being sent.
 */
export interface Client extends Calls {
  /**
   * Claims, and goes through whatever is in the way: captcha, waiting room, pass and queue. Only `signal` or the sale's
   * own outcome ends the wait in the room. A key that has won before gives that order as it is now, so look at its
   * `state`. Proof of work needs Web Crypto, which browsers give only to pages on HTTPS or localhost.
   */
  buy(campaignId: string, claim?: ClaimInput, options?: BuyOptions): Promise<Result<OrderView>>;
  /**
   * Enters a waiting list or a draw, through the same captcha, waiting room and pass as `buy`. `watchLive` tells when
   * the entry wins or is lost. For a new `position` or `rank`, call `getEntry`. `withdrawEntry` leaves the line.
   */
  joinLine(campaignId: string, claim?: ClaimInput, options?: BuyOptions): Promise<Result<EntryView>>;
  /**
   * Takes what a claim gave, and gives the order or the refusal that it comes to. A refused ticket becomes a refusal
   * with no `status`, `amount` or `available`.
   */
  waitForTicket(claimed: OrderView | TicketView, options?: WaitOptions): Promise<Result<OrderView>>;
  /**
   * Yields pages of events as they come. A refusal is yielded too, and is the last. It ends when an outage outlasts
   * `retries`: start it again from the saved cursor.
   */
  followEvents(options?: FollowOptions): AsyncGenerator<Result<EventPage>, void>;
  /**
   * Opens the socket. After a lost connection it reconnects, with a back-off of up to 15 s, and authenticates and
   * subscribes again. If the token expires and is not a function, the state becomes `closed`. With an API key, it shows
   * only what anyone may see.
   */
  watchLive(options: LiveOptions): Live;
}

function baseOf(url: string): string {
  if (!/^https?:\/\/[^/?#@]+(\/[^?#]*)?$/i.test(url))
    throw new TypeError('The url must be like https://onrush.example.com, with no password, query or fragment.');
  return new URL(url).href.replace(/\/+$/, '');
}

export function assembleClient(options: ClientOptions, openSocket: OpenSocket): Client {
  const { url, token, timeoutMs = 15_000, retries = 4, headers, credentials } = options;
  if (!(timeoutMs > 0 && timeoutMs < 2 ** 31)) throw new RangeError('timeoutMs must be from 1 to 2,147,483,647.');
  if (!(retries >= 0)) throw new RangeError('retries must be 0 or more.');
  const tokens = new Tokens(token, timeoutMs);
  const connection: Connection = { url: baseOf(url), tokens, timeoutMs, retries, headers, credentials };

  const methodFor =
    (operation: Operation) =>
    async (...args: unknown[]): Promise<Result<unknown>> => {
      const request = prepareRequest(operation, args);
      return 'ok' in request ? request : send(connection, request);
    };
  const methods = Object.entries(operations).map(([name, operation]) => [name, methodFor(operation)]);
  const calls: Calls = Object.fromEntries(methods);

  return {
    ...calls,
    buy: (...args) => buy(calls, ...args),
    joinLine: (...args) => joinLine(calls, ...args),
    waitForTicket: (...args) => waitForTicket(calls, ...args),
    followEvents: (...args) => followEvents(calls, ...args),
    watchLive: (live) => new Live(connection, openSocket, live),
  };
}
