import { EventEmitter } from 'node:events';
import type { Bus } from './bus.js';

/** Reaches this process alone. */
export class LocalBus implements Bus {
  readonly #topics = new EventEmitter().setMaxListeners(0);

  publish(topic: string): void {
    this.#topics.emit(topic);
  }

  subscribe(topic: string, listener: () => void): () => void {
    this.#topics.on(topic, listener);
    return () => this.#topics.off(topic, listener);
  }

  close(): void {
    this.#topics.removeAllListeners();
  }
}
