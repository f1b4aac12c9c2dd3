import { unlessAborted } from './waiting.js';

export type TokenSource = string | (() => string | Promise<string>);

/** Keeps what the source gave until the server refuses it, so that many calls share one renewal. */
export class Tokens {
  #current: Promise<string | undefined> | undefined;
  readonly #source: TokenSource | undefined;
  readonly #timeoutMs: number;

  constructor(source: TokenSource | undefined, timeoutMs: number) {
    this.#source = source;
    this.#timeoutMs = timeoutMs;
  }

  current(): Promise<string | undefined> {
    if (this.#current) return this.#current;
    // A source that never answers would hold up every later call.
    const asked = unlessAborted(this.#ask(), AbortSignal.timeout(Math.ceil(this.#timeoutMs)));
    this.#current = asked;
    asked.catch(() => this.discard(asked));
    return asked;
  }

  /** Takes what `current` gave. Gives whether there is any hope of another token. */
  discard(refused: Promise<string | undefined>): boolean {
    if (this.#current === refused) this.#current = undefined;
    return typeof this.#source === 'function';
  }

  async #ask(): Promise<string | undefined> {
    const source = this.#source;
    const token = (typeof source === 'function' ? await source() : source)?.trim();
    // The error that `fetch` has for this would quote the token.
    if (token !== undefined && !/^[ -~\xa0-\xff]+$/.test(token))
      throw new TypeError('The token is empty, or has a character that cannot be sent in a header.');
    return token;
  }
}
