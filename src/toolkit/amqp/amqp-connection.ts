import { setTimeout as sleep } from 'node:timers/promises';
import type { Channel, ConfirmChannel } from 'amqplib';
import { Dependency } from '../dependency.js';
import type { Hold } from '../namespace-guard.js';
import { AmqpLink } from './amqp-link.js';
import { holdNamesOn } from './hold-names.js';
import { channelErrorCodes } from './reply-codes.js';

/** The broker works, and said no to one request. This is no outage. */
export class AmqpRefusal extends Error {
  override readonly name = 'AmqpRefusal';

  constructor(
    readonly reason: 'nacked' | 'unroutable' | 'channel-error',
    message: string,
  ) {
    super(message);
  }
}

/** A confirm waits for the disk, and on a cluster for other nodes. */
const timeoutMs = 2000;

const startWaitMs = 2000;

/** Why the broker will never let us in, if a failed attempt to connect shows that. */
function explainRejection({ message, code = '' }: NodeJS.ErrnoException): string | undefined {
  if (message.includes('ACCESS-REFUSED')) return 'RabbitMQ refused the user name or password.';
  if (message.startsWith('Expected ConnectionOpenOk'))
    return 'RabbitMQ refused the virtual host: it does not exist, or this user may not use it.';
  if (/CERT|UNABLE_TO_VERIFY/.test(code))
    return `RabbitMQ's certificate is not trusted (${message}). Name a private authority in NODE_EXTRA_CA_CERTS.`;
  return undefined;
}

/**
 * The broker, behind one breaker. During a memory or disk alarm it stops reading from connections that publish, so
 * consumers have a connection of their own: their acknowledgements are what ends the alarm.
 */
export class AmqpConnection {
  readonly dependency: Dependency;
  readonly hold: Hold;
  readonly #publishing: AmqpLink;
  readonly #consuming: AmqpLink;

  /** `namespace` starts the name of every queue, so that deployments can share a virtual host. */
  constructor(
    url: string,
    readonly namespace: string,
  ) {
    this.dependency = new Dependency({
      name: 'rabbitmq',
      timeoutMs,
      ping: () => Promise.all([this.#publishing.ping(), this.#consuming.ping()]),
      isOutage: (error) => !(error instanceof AmqpRefusal),
    });
    const onChange = (): void => void this.dependency.check();
    this.#publishing = new AmqpLink(url, onChange);
    this.#consuming = new AmqpLink(url, onChange);
    this.hold = holdNamesOn(this.#consuming, `${namespace}.holder`);
  }

  /** Waits briefly for the broker. It throws only if the broker turns us down: absence may pass. */
  async start(): Promise<void> {
    const outOfTime = sleep(startWaitMs, [], { ref: false });
    const failures = await Promise.race([Promise.all([this.#publishing.start(), this.#consuming.start()]), outOfTime]);
    const rejection = failures.map((error) => error && explainRejection(error)).find(Boolean);
    if (rejection) {
      await this.close();
      throw new Error(rejection);
    }
    await Promise.race([this.dependency.check(), outOfTime]);
  }

  /** Behind the time-out and the breaker. An error that closes only its channel comes as an `AmqpRefusal`. */
  run<Result>(work: () => Promise<Result>): Promise<Result> {
    return this.dependency.run(() =>
      work().catch((error) => {
        throw channelErrorCodes.includes(error.code) ? new AmqpRefusal('channel-error', error.message) : error;
      }),
    );
  }

  openPublishingChannel(): Promise<ConfirmChannel> {
    return this.#publishing.openChannel();
  }

  /** For anything but publishing. Consumers pass the breaker by, but must not take another copy's messages. */
  async openChannel(): Promise<Channel> {
    await this.dependency.admit();
    return this.#consuming.openChannel();
  }

  async close(): Promise<void> {
    await Promise.all([this.#publishing.close(), this.#consuming.close()]);
  }
}
