import { Refusal } from '../../protocol/problems.js';

const full = new Refusal('busy', 'This process has all the sockets that it takes.');
const overShare = new Refusal('rate_limited', 'This address has too many sockets open.');

/** An address gets another socket only while it has fewer than are free. So it can take half at most of what others leave. */
export class SocketShares {
  readonly #taken = new Map<string, number>();

  constructor(private free: number) {}

  refusalFor(network: string): Refusal | undefined {
    if (this.free <= 0) return full;
    return (this.#taken.get(network) ?? 0) < this.free ? undefined : overShare;
  }

  take(network: string): void {
    this.free--;
    this.#taken.set(network, (this.#taken.get(network) ?? 0) + 1);
  }

  giveBack(network: string): void {
    this.free++;
    const left = (this.#taken.get(network) as number) - 1;
    if (left === 0) this.#taken.delete(network);
    else this.#taken.set(network, left);
  }
}
