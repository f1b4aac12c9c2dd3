import type { Logger } from 'pino';
import type { Database } from '../../database/database.js';

/** Keeps what the database's server last said of itself, which a restart, a failover or its owner may change. */
export class Inspector {
  place = '';
  notDurable: string | undefined;

  constructor(
    readonly database: Database,
    readonly logger: Logger,
  ) {}

  async refresh(): Promise<void> {
    const found = await this.database.dialect.inspect(this.database);
    if (found.notDurable && found.notDurable !== this.notDurable) {
      this.logger.warn(
        { dependency: 'database' },
        `Commits are not durable, as the database has ${found.notDurable}. If its machine fails, wins and payments that were answered may be lost.`,
      );
    }
    this.place = found.place;
    this.notDurable = found.notDurable;
  }
}
