import { EventEmitter } from 'node:events';
import type { Bus } from './bus.js';

// An emitter gives names such as `error` a meaning of its own.
const eventOf = (topic: string): string => `topic ${topic}`;

/** Reaches this process alone. */
export class LocalBus implements Bus {
  readonly #topics = new EventEmitter().setMaxListeners(0);

  publish(topic: string): void {
    this.#topics.emit(eventOf(topic));
  }

  subscribe(topic: string, listener: () => void): () => void {
    this.#topics.on(eventOf(topic), listener);
    return () => this.#topics.off(eventOf(topic), listener);
  }

  close(): void {
    this.#topics.removeAllListeners();
  }
}
