import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import type { Dependency } from '../dependency.js';
import type { RedisConnection } from '../redis/redis-connection.js';
import type { Repeating } from '../repeat.js';
import { Handling } from './handling.js';
import { type Consumer, type DeadLetter, type Queue, QueueFull, type QueueOptions } from './queue.js';
import { consumeRedis } from './redis-consumer.js';
import { RedisLayout } from './redis-layout.js';

type LetterRow = [id: string, body: string, attempts: number, error: string, failedAt: number];

/** So that no script holds the server up for long. */
const replaysPerCall = 1000;

/** As durable as the server is set up to be. */
export class RedisQueue implements Queue {
  readonly dependency: Dependency;
  readonly #redis: RedisConnection;
  readonly #options: QueueOptions;
  readonly #layout: RedisLayout;
  readonly #publish: (id: string, body: string, maxLength: number) => Promise<0 | 1>;
  readonly #listDead: (limit: number) => Promise<LetterRow[]>;
  readonly #replay: (maxLength: number, ...ids: string[]) => Promise<number>;
  #consuming: Repeating | undefined;

  constructor(redis: RedisConnection, options: QueueOptions) {
    this.dependency = redis.dependency;
    this.#redis = redis;
    this.#options = options;
    this.#layout = new RedisLayout(redis, options.name);
    this.#publish = this.#layout.script('publish');
    this.#listDead = this.#layout.script('list-dead');
    this.#replay = this.#layout.script('replay');
  }

  async publish(body: string): Promise<void> {
    const { name, maxLength } = this.#options;
    if (!(await this.#publish(randomUUID(), body, maxLength))) throw new QueueFull(`The queue ${name} is full.`);
  }

  consume(consumer: Consumer): void {
    assert(!this.#consuming, 'A queue has one consumer at most.');
    this.#consuming = consumeRedis(this.#redis, this.#layout, new Handling(consumer, this.#options.retryDelaysMs));
  }

  async count(): Promise<{ ready: number; dead: number }> {
    const [ready, dead] = await this.#redis.run((client) =>
      Promise.all([client.llen(this.#layout.ready), client.zcard(this.#layout.dead)]),
    );
    return { ready, dead };
  }

  async listDead(limit: number): Promise<DeadLetter[]> {
    const rows = await this.#listDead(limit);
    return rows.map(([id, body, attempts, error, failedAt]) => ({ id, body, attempts, error, failedAt }));
  }

  async replayDead(ids?: readonly string[]): Promise<number> {
    const wanted = ids ?? (await this.#redis.run((client) => client.zrangebyscore(this.#layout.dead, '-inf', '+inf')));
    let replayed = 0;
    for (let start = 0; start < wanted.length; start += replaysPerCall)
      replayed += await this.#replay(this.#options.maxLength, ...wanted.slice(start, start + replaysPerCall));
    return replayed;
  }

  async close(): Promise<void> {
    await this.#consuming?.stop();
  }
}
