import type { LiveMessage, LiveRequest } from '../protocol/live.js';
import type { Connection } from './send.js';
import { backOffMs } from './waiting.js';

export interface Socket {
  send(text: string): void;
  /** Ends it without waiting for the other side, which may be gone. */
  drop(): void;
}

export interface SocketListener {
  onOpen(): void;
  onText(text: string): void;
  onClose(): void;
}

export type OpenSocket = (url: string, listener: SocketListener) => Socket;

export type LiveState = 'open' | 'reconnecting' | 'closed';

export interface LiveOptions {
  campaignIds?: string[];
  /** After each reconnection, each campaign's `snapshot` comes again and replaces all that was known. */
  onMessage(message: LiveMessage): void;
  onState?(state: LiveState): void;
  /** A socket that is silent for this long is given up. 40,000 by default, as heartbeats can be 30 s apart. */
  silenceMs?: number;
}

const longestBackOffMs = 15_000;

/** The socket takes buyers' tokens alone. With an API key, it shows what anyone may see. */
const isJwt = (token: string): boolean => /^e[wy][\w-]+\.[\w-]+\.[\w-]+$/.test(token);

/** A socket that comes back by itself, as the same buyer and with the same campaigns, until it is closed. */
export class Live {
  readonly #connection: Connection;
  readonly #openSocket: OpenSocket;
  readonly #options: LiveOptions;
  readonly #campaignIds: Set<string>;
  #socket: Socket | undefined;
  #state: LiveState | undefined;
  /** Rises whenever a socket is given up, so that nothing more is heard from it. */
  #generation = 0;
  #failures = 0;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(connection: Connection, openSocket: OpenSocket, options: LiveOptions) {
    this.#connection = connection;
    this.#openSocket = openSocket;
    this.#options = options;
    this.#campaignIds = new Set(options.campaignIds);
    this.#connect();
  }

  subscribe(campaignId: string): void {
    this.#campaignIds.add(campaignId);
    if (this.#state === 'open') this.#send({ type: 'subscribe', campaignId });
  }

  unsubscribe(campaignId: string): void {
    if (this.#campaignIds.delete(campaignId) && this.#state === 'open') this.#send({ type: 'unsubscribe', campaignId });
  }

  close(): void {
    this.#giveUpSocket();
    this.#enter('closed');
  }

  #connect(): void {
    const { url, tokens, timeoutMs } = this.#connection;
    const generation = this.#generation;
    const ifCurrent =
      <Args extends unknown[]>(act: (...args: Args) => void) =>
      (...args: Args): void => {
        if (generation === this.#generation) act(...args);
      };
    const reconnect = ifCurrent(() => this.#reconnect());
    const asked = tokens.current();
    const open = (token: string | undefined): void => {
      this.#socket = this.#openSocket(`${url.replace(/^http/, 'ws')}/v1/live`, {
        onOpen: ifCurrent(() => this.#greet(token)),
        onText: ifCurrent((text) => this.#receive(JSON.parse(text), asked)),
        onClose: reconnect,
      });
    };
    this.#after(timeoutMs, reconnect);
    asked.then(ifCurrent(open), reconnect);
  }

  #greet(token: string | undefined): void {
    this.#expectMore();
    if (token && isJwt(token)) this.#send({ type: 'authenticate', token });
    for (const campaignId of this.#campaignIds) this.#send({ type: 'subscribe', campaignId });
    this.#enter('open');
  }

  #receive(message: LiveMessage, token: Promise<string | undefined>): void {
    this.#expectMore();
    // A socket that opens and fails at once is no reason to try sooner.
    if (message.type === 'heartbeat') this.#failures = 0;
    const { code, campaignId } = message.type === 'error' ? message : {};
    const isPassing = code === 'busy' || code === 'unavailable';
    // Before the listener hears of it, as the listener may subscribe again.
    if (campaignId !== undefined && !isPassing) this.#campaignIds.delete(campaignId);
    this.#options.onMessage(message);
    if (isPassing) this.#reconnect();
    else if (code === 'unauthorized' && !this.#connection.tokens.discard(token)) this.close();
  }

  #expectMore(): void {
    this.#after(this.#options.silenceMs ?? 40_000, () => this.#reconnect());
  }

  #reconnect(): void {
    if (this.#state === 'closed') return;
    this.#giveUpSocket();
    this.#after(backOffMs(this.#failures++, longestBackOffMs), () => this.#connect());
    this.#enter('reconnecting');
  }

  #giveUpSocket(): void {
    this.#generation++;
    clearTimeout(this.#timer);
    this.#socket?.drop();
    this.#socket = undefined;
  }

  #after(ms: number, act: () => void): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(act, ms);
  }

  #send(request: LiveRequest): void {
    this.#socket?.send(JSON.stringify(request));
  }

  #enter(state: LiveState): void {
    if (state === this.#state) return;
    this.#state = state;
    this.#options.onState?.(state);
  }
}
