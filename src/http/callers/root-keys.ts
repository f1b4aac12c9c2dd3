import { timingSafeEqual } from 'node:crypto';

/** The configured key, and the previous one while it is being replaced. */
export class RootKeys {
  #accepted: Buffer[] = [];

  constructor(readonly read: () => string[]) {
    this.refresh();
  }

  /** If they cannot be read, those that were accepted still are. */
  refresh(): void {
    this.#accepted = this.read().map((key) => Buffer.from(key, 'latin1'));
  }

  has(token: string): boolean {
    return this.#accepted.some(
      (key) => token.length === key.length && timingSafeEqual(Buffer.from(token, 'latin1'), key),
    );
  }
}
