import type { Logger } from 'pino';
import type { Database } from '../../database/database.js';
import type { Inspection } from '../../database/inspection.js';

/** Keeps what the database's server last said of itself, which a restart, a failover or its owner may change. */
export class Inspector {
  #latest: Inspection = { place: '' };

  constructor(
    readonly database: Database,
    readonly logger: Logger,
  ) {}

  get place(): string {
    return this.#latest.place;
  }

  get notDurable(): string | undefined {
    return this.#latest.notDurable;
  }

  async refresh(): Promise<void> {
    const found = await this.database.dialect.inspect(this.database);
    if (found.notDurable && found.notDurable !== this.notDurable) {
      this.logger.warn(
        { dependency: 'database' },
        `Commits are not durable, as the database has ${found.notDurable}. If its machine fails, wins and payments that were answered may be lost.`,
      );
    }
    this.#latest = found;
  }
}
