import { once, setMaxListeners } from 'node:events';
import { unescape as percentDecode } from 'node:querystring';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  type Channel,
  type ChannelModel,
  type ConfirmChannel,
  connect,
  credentials,
  type RecoveringChannelModel,
} from 'amqplib';

/** Either side gives up on the other after two or three of these. */
const heartbeatSeconds = 5;

/** Closes a channel or a connection, without waiting long for a broker that hangs. Never fails. */
export async function closeBriefly(open: { close(): Promise<void> }): Promise<void> {
  await Promise.race([open.close().catch(() => {}), sleep(500, undefined, { ref: false })]);
}

/** The same error also fails the call that caused it, or is followed by `close`. */
const ignoreError = (): void => {};

/** One TCP connection to the broker, made again whenever it is lost. Without one, calls fail at once. */
export class AmqpLink {
  readonly #url: URL;
  readonly #cutOff = new AbortController();
  #recovering: Promise<RecoveringChannelModel> | undefined;
  #state: { model: ChannelModel; pings: Channel; blockedBy?: string } | Error = new Error('Not connected yet');

  constructor(
    url: string,
    readonly onChange: () => void,
  ) {
    this.#url = new URL(url);
    if (!this.#url.searchParams.has('heartbeat')) this.#url.searchParams.set('heartbeat', String(heartbeatSeconds));
    // Each socket listens until it has closed, which a frozen broker can put off.
    setMaxListeners(0, this.#cutOff.signal);
  }

  /** Resolves when the first attempt has ended, with its error if it failed. Attempts go on until `close`. */
  async start(): Promise<Error | undefined> {
    const { username, password } = this.#url;
    const socket = { noDelay: true, timeout: 5000, signal: this.#cutOff.signal };
    this.#recovering = connect(this.#url.href, {
      ...socket,
      // amqplib would decode them as Latin-1.
      credentials: username ? credentials.plain(percentDecode(username), percentDecode(password)) : undefined,
      recovery: { waitForConnect: false, maxDelay: 1000, setup: (model: ChannelModel) => this.#adopt(model) },
    });
    const recovering = await this.#recovering;
    recovering.on('error', ignoreError);
    recovering.on('reconnect-scheduled', ({ error }) => {
      this.#state = error;
      this.onChange();
    });
    const failed = once(recovering, 'connect-failed').then(([error]) => error);
    return Promise.race([recovering.waitForConnect().then(() => undefined), failed]).catch((error) => error);
  }

  async #adopt(model: ChannelModel): Promise<void> {
    const pings = (await model.createChannel()).on('error', ignoreError);
    const note = (blockedBy?: string): void => {
      this.#state = { model, pings, blockedBy };
      this.onChange();
    };
    model.on('blocked', note).on('unblocked', note);
    note();
  }

  get #working(): { model: ChannelModel; pings: Channel } {
    if (this.#state instanceof Error) throw this.#state;
    if (this.#state.blockedBy !== undefined) throw new Error(`It has blocked publishers: ${this.#state.blockedBy}`);
    return this.#state;
  }

  /** Setting a prefetch is a round trip that needs no permission. */
  async ping(): Promise<void> {
    await this.#working.pings.prefetch(1);
  }

  async openChannel(): Promise<ConfirmChannel> {
    return (await this.#working.model.createConfirmChannel()).on('error', ignoreError);
  }

  async close(): Promise<void> {
    if (this.#recovering) await closeBriefly(await this.#recovering);
    this.#cutOff.abort();
    this.#state = new Error('The connection is closed');
  }
}
