import type { Event } from '../../src/protocol/events.js';
import type { Command } from './command.js';

type Answer = { refusal?: { code: string }; replayed?: boolean; outcome?: string };

/** How often each thing happened. It shows that a run reached the corners that it is meant to. */
export class Tally {
  readonly counts = new Map<string, number>();

  addAnswer({ type }: { type: Command['type'] | 'erase' }, answer: unknown): void {
    const { refusal, replayed, outcome } = (answer ?? {}) as Answer;
    this.#add(`${type}: ${refusal?.code ?? (replayed ? 'replayed' : (outcome ?? 'done'))}`);
  }

  addEvent(event: Event): void {
    this.#add(`event: ${event.type}`);
    if (event.type === 'refund.due') this.#add(`refund for: ${event.data.reason}`);
  }

  addCorner(corner: string): void {
    this.#add(`corner: ${corner}`);
  }

  addBatch(lane: string, commands: number): void {
    this.#add(
      `${lane} batch: ${commands <= 1 ? '1' : commands < 10 ? '2 to 9' : commands < 50 ? '10 to 49' : '50 or more'}`,
    );
  }

  #add(name: string): void {
    this.counts.set(name, (this.counts.get(name) ?? 0) + 1);
  }
}
