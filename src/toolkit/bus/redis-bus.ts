import { randomUUID } from 'node:crypto';
import type { RedisClient } from '../redis/redis-clients.js';
import type { RedisConnection } from '../redis/redis-connection.js';
import { type Repeating, repeat } from '../repeat.js';
import { withinDeadline } from '../within-deadline.js';
import type { Bus } from './bus.js';
import { LocalBus } from './local-bus.js';

const heartbeatMs = 1000;
const patienceMs = 3000;

/** All topics share one channel. A message is its sender's id followed by the topic. */
export class RedisBus implements Bus {
  readonly #channel: string;
  readonly #id = randomUUID();
  readonly #local = new LocalBus();
  /** The topics with a message in flight, and whether each has been published again since that was sent. */
  readonly #sending = new Map<string, boolean>();
  #listening: Repeating | undefined;
  #subscriber: RedisClient | undefined;
  #closed = false;

  constructor(readonly redis: RedisConnection) {
    // Channels are shared by all of a server's numbered databases.
    this.#channel = `${redis.namespace}:bus:${redis.address.db}`;
  }

  publish(topic: string): void {
    if (this.#closed) return;
    if (this.#sending.has(topic)) this.#sending.set(topic, true);
    else void this.#send(topic);
    this.#local.publish(topic);
  }

  subscribe(topic: string, listener: () => void): () => void {
    if (this.#closed) return () => {};
    this.#listening ??= repeat(
      heartbeatMs,
      () => withinDeadline(this.#listen(), patienceMs),
      () => this.#hangUp(),
    );
    return this.#local.subscribe(topic, listener);
  }

  close(): void {
    this.#closed = true;
    void this.#listening?.stop();
    this.#hangUp();
    this.#local.close();
  }

  async #send(topic: string): Promise<void> {
    do {
      this.#sending.set(topic, false);
      await this.redis.broadcast(this.#channel, this.#id + topic).catch(() => {});
    } while (this.#sending.get(topic));
    this.#sending.delete(topic);
  }

  /** Subscribing again changes nothing, and its answer shows that the very connection that listens is alive. */
  async #listen(): Promise<void> {
    let subscriber = this.#subscriber;
    if (!subscriber) {
      subscriber = this.redis.openSubscriber();
      this.#subscriber = subscriber;
      subscriber.on('message', (_channel: string, message: string) => {
        if (!message.startsWith(this.#id)) this.#local.publish(message.slice(this.#id.length));
      });
      await subscriber.connect();
    }
    await subscriber.subscribe(this.#channel);
  }

  #hangUp(): void {
    this.#subscriber?.disconnect();
    this.#subscriber = undefined;
  }
}
