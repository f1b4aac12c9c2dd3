import { Client } from 'undici';

export interface Call {
  method: 'GET' | 'POST';
  path: string;
  /** Names and values in turn. */
  headers: string[];
  body?: string;
}

export interface Reply {
  /** 0 if there was no answer. */
  status: number;
  text: string;
  /** From when a connection was free for the call. */
  elapsedMs: number;
}

const timeoutMs = 15_000;

/** A dead server refuses at once, and would be sent the whole crowd in a moment. */
const restAfterFailureMs = 1000;

/** Each carries one call at a time. `fetch` would spend more on a call than the server does. */
export class Connections {
  /** Called when one has come free and no call is waiting for it. */
  onIdle = (): void => {};
  readonly #basePath: string;
  readonly #idle: Client[];
  readonly #waiting: ((client: Client) => void)[] = [];
  #next: ((client: Client) => void)[] = [];

  constructor(url: string, count: number) {
    const { origin, pathname } = new URL(url);
    this.#basePath = pathname.replace(/\/+$/, '');
    const options = { headersTimeout: timeoutMs, bodyTimeout: timeoutMs, connectTimeout: timeoutMs };
    this.#idle = Array.from({ length: count }, () => new Client(origin, options));
  }

  get hasIdle(): boolean {
    return this.#idle.length > 0;
  }

  /** Takes an idle connection before it returns, if there is one. It never rejects. */
  send(call: Call): Promise<Reply> {
    return new Promise((resolve) => {
      const idle = this.#idle.pop();
      if (idle) this.#dispatch(idle, call, resolve);
      else this.#waiting.push((client) => this.#dispatch(client, call, resolve));
    });
  }

  #dispatch(client: Client, { method, path, headers, body }: Call, resolve: (reply: Reply) => void): void {
    const sentAtMs = performance.now();
    const chunks: Buffer[] = [];
    let status = 0;
    client.dispatch(
      { method, path: this.#basePath + path, headers, body },
      {
        onRequestStart() {},
        onResponseStart: (_, statusCode) => {
          status = statusCode;
        },
        onResponseData: (_, chunk) => void chunks.push(chunk),
        onResponseEnd: () => {
          resolve({ status, text: Buffer.concat(chunks).toString(), elapsedMs: performance.now() - sentAtMs });
          // After the caller has seen the reply, so that a buyer's next step goes before a new buyer.
          queueMicrotask(() => this.#release(client));
        },
        onResponseError: () => {
          resolve({ status: 0, text: '', elapsedMs: performance.now() - sentAtMs });
          setTimeout(() => this.#release(client), restAfterFailureMs);
        },
      },
    );
  }

  #release(client: Client): void {
    // First in, first out, without shifting a long array.
    if (this.#next.length === 0 && this.#waiting.length > 0) this.#next = this.#waiting.splice(0).reverse();
    const take = this.#next.pop();
    if (take) take(client);
    else {
      this.#idle.push(client);
      this.onIdle();
    }
  }
}
