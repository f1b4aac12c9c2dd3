/**
 * Keeps values for under a second: in this process, then in Redis if there is one, and only then from their source.
 *
 * - A reading is renewed in the background at a random age, and served meanwhile. Past `maxAgeMs`, callers wait.
 * - A key is read once at a time, however many ask, and with Redis by one process at a time.
 * - `invalidate` outdates a group's readings, and also those that are being made.
 * - While the source fails or hangs, the last good reading is given, whatever its age.
 */
import { setTimeout as sleep } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import type { Reading, SharedReadings } from './shared-readings.js';

export interface Source<Value> {
  key: string;
  group: string;
  read(): Promise<Value>;
  /** Whether an old value is better than a wait or a failure. All are by default. */
  isFallback?(value: Value): boolean;
}

export interface FreshCacheOptions<Value> {
  /** A clock that all processes agree on. */
  now(): number;
  maxSize: number;
  sizeOf(value: Value): number;
  /** The time at which a value goes out of date by itself, if it does. */
  goodUntil?(value: Value): number | undefined;
  shared: SharedReadings<Value> | undefined;
}

interface Kept<Value> extends Reading<Value> {
  /** Of the renewal that got it. A reading that is kept only to fall back on has -1. */
  serial: number;
  renewAtAgeMs: number;
}

const maxAgeMs = 900;
const renewalAgeMs = (): number => 350 + Math.random() * 300;

/** How long a caller waits for a new reading when there is an old one to fall back on. */
const patienceMs = 400;

export class FreshCache<Value> {
  readonly #kept: LRUCache<string, Kept<Value>>;
  readonly #renewals = new Map<string, { serial: number; answer: Promise<Reading<Value>> }>();
  /** For each group, the last serial that was given out before its last invalidation. */
  readonly #outdated = new LRUCache<string, number>({ max: 50_000 });
  #lastSerial = 0;

  constructor(readonly options: FreshCacheOptions<Value>) {
    this.#kept = new LRUCache({ maxSize: options.maxSize, sizeCalculation: ({ value }) => options.sizeOf(value) });
  }

  get(source: Source<Value>): Reading<Value> | Promise<Reading<Value>> {
    const outdated = this.#outdated.peek(source.group) ?? 0;
    const last = this.#kept.get(source.key);
    const ageMs = last && last.serial > outdated ? this.#ageOf(last) : Number.POSITIVE_INFINITY;
    if (last && ageMs < last.renewAtAgeMs) return last;
    const underWay = this.#renewals.get(source.key);
    const answer = underWay && underWay.serial > outdated ? underWay.answer : this.#renew(source);
    return last && ageMs < maxAgeMs ? last : answer;
  }

  invalidate(group: string): void {
    this.options.shared?.invalidate(group);
    this.#outdated.set(group, this.#lastSerial);
  }

  /** For a value that must not even be fallen back on. */
  forget(place: Pick<Source<Value>, 'key' | 'group'>): void {
    this.options.shared?.forget(place);
    this.#kept.delete(place.key);
  }

  /** A clock that has stepped back must not make a reading last. */
  #ageOf({ value, readAt }: Reading<Value>): number {
    const now = this.options.now();
    return now >= (this.options.goodUntil?.(value) ?? Number.POSITIVE_INFINITY) ? maxAgeMs : Math.abs(now - readAt);
  }

  #renew(source: Source<Value>): Promise<Reading<Value>> {
    const { key, isFallback = () => true } = source;
    const serial = ++this.#lastSerial;
    const renewing = this.#obtain(source)
      .then((reading) => this.#keep(key, reading, serial))
      .finally(() => this.#renewals.get(key)?.serial === serial && this.#renewals.delete(key));
    const fallback = (): Reading<Value> | undefined => {
      const last = this.#kept.peek(key);
      return last && isFallback(last.value) ? last : undefined;
    };
    const answer = Promise.race([
      renewing.catch((error) => fallback() ?? Promise.reject(error)),
      sleep(patienceMs, undefined, { ref: false }).then(() => fallback() ?? renewing),
    ]);
    // In the background nobody waits for it.
    answer.catch(() => {});
    this.#renewals.set(key, { serial, answer });
    return answer;
  }

  #obtain(source: Source<Value>): Promise<Reading<Value>> {
    const { shared, now } = this.options;
    const read = async (): Promise<Reading<Value>> => ({ readAt: now(), value: await source.read() });
    if (!shared) return read();
    return shared.obtain(source, read, (found, current) => {
      const last = this.#kept.peek(source.key);
      if (!last) this.#keep(source.key, found, -1);
      return current && this.#ageOf(found) < maxAgeMs && (!last || last.serial < 0 || found.readAt > last.readAt);
    });
  }

  /** A slow renewal does not replace what a later one has brought. */
  #keep(key: string, { value, readAt }: Reading<Value>, serial: number): Reading<Value> {
    const present = this.#kept.peek(key);
    if (present && present.serial > serial) return present;
    const kept = { value, readAt, serial, renewAtAgeMs: renewalAgeMs() };
    this.#kept.set(key, kept);
    return kept;
  }
}
