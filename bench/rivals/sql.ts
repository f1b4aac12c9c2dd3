import { type Driver, mariadbDriver, type Outcome, postgresDriver, sqliteDriver, type Values } from './drivers.js';

export type Execute = (text: string, values?: Values) => Promise<Outcome>;

export interface Sql {
  engine: Driver<unknown>['engine'];
  /** One statement, committed by itself. */
  execute: Execute;
  /** Commits, unless `work` throws. */
  transaction<Result>(work: (execute: Execute) => Promise<Result>): Promise<Result>;
  close(): unknown;
}

function sqlOver<Connection>(driver: Driver<Connection>): Sql {
  async function withConnection<Result>(use: (connection: Connection) => Promise<Result>): Promise<Result> {
    const connection = await driver.acquire();
    try {
      return await use(connection);
    } finally {
      driver.release(connection);
    }
  }
  return {
    engine: driver.engine,
    close: driver.close,
    execute: (text, values) => withConnection((connection) => driver.execute(connection, text, values)),
    transaction: (work) =>
      withConnection(async (connection) => {
        await driver.control(connection, driver.begin);
        try {
          const result = await work((text, values) => driver.execute(connection, text, values));
          await driver.control(connection, 'COMMIT');
          return result;
        } catch (error) {
          await driver.control(connection, 'ROLLBACK');
          throw error;
        }
      }),
  };
}

export function connectSql(url: string): Sql {
  if (url.startsWith('sqlite:')) return sqlOver(sqliteDriver(url.slice('sqlite:'.length)));
  return url.startsWith('postgres') ? sqlOver(postgresDriver(url)) : sqlOver(mariadbDriver(url));
}
