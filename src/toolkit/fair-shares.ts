/** A taker gets more only while it has less than is free. So it can take half at most of what the others leave. */
export class FairShares<Taker> {
  readonly #taken = new Map<Taker, number>();

  constructor(public free: number) {}

  hasRoomFor(taker: Taker): boolean {
    return (this.#taken.get(taker) ?? 0) < this.free;
  }

  take(taker: Taker, amount: number): void {
    this.free -= amount;
    const taken = (this.#taken.get(taker) ?? 0) + amount;
    if (taken === 0) this.#taken.delete(taker);
    else this.#taken.set(taker, taken);
  }

  giveBack(taker: Taker, amount: number): void {
    this.take(taker, -amount);
  }
}
