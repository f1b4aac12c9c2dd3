// How each product's own replication is set up and failed over, as its manual says.
import assert from 'node:assert/strict';
import { until } from '../../../bench/until.js';
import { queryOnce } from './databases.js';
import { startMariadb, startMysql } from './mysql.js';
import { startPostgres } from './postgres.js';
import { databasePassword, type ThrowawayServer } from './throwaway-server.js';

/** Each `url` is an administrator's. */
export interface Replication {
  startPrimary(): Promise<ThrowawayServer>;
  startStandby(primaryUrl: string): Promise<ThrowawayServer>;
  /** The URL for an account that a standby does not let write. */
  forClients(url: string): string;
  /** Throws until the standby is following. */
  assertFollowed(primaryUrl: string): Promise<void>;
  /** From now on, a commit waits for the standby, however long that takes. Ends with one, so it has all before. */
  makeSynchronous(primaryUrl: string): Promise<void>;
  /** The standby goes on confirming commits, but its readers do not see them. */
  pauseReplay(standbyUrl: string): Promise<void>;
  cutOff(standbyUrl: string): Promise<void>;
  /** Replays all that it has received, and then takes writes with no standby. May be repeated if it throws. */
  promote(standbyUrl: string): Promise<void>;
}

async function runEach(url: string, ...statements: string[]): Promise<void> {
  for (const sql of statements) await queryOnce(url, sql);
}

const firstCell = async (url: string, sql: string) => Object.values((await queryOnce(url, sql))[0] ?? {})[0];

const alterSystem = (url: string, setting: string) =>
  runEach(url, `ALTER SYSTEM SET ${setting}`, 'SELECT pg_reload_conf()');

const untilSelected = (what: string, url: string, sql: string) =>
  until(what, async () => Boolean(await firstCell(url, sql)));

const postgres: Replication = {
  startPrimary: () => startPostgres({ settings: { wal_keep_size: '64MB' } }),
  startStandby: (standbyOf) => startPostgres({ standbyOf, settings: { wal_keep_size: '64MB' } }),
  forClients: (url) => url,
  assertFollowed: async (url) =>
    assert.equal(await firstCell(url, 'SELECT state FROM pg_stat_replication'), 'streaming'),
  async makeSynchronous(url) {
    await alterSystem(url, "synchronous_standby_names = '*'");
    await untilSelected(
      'the standby was synchronous',
      url,
      "SELECT sync_state = 'sync', pg_sleep(0.05) FROM pg_stat_replication",
    );
    await runEach(url, "SELECT pg_logical_emit_message(true, 'test', 'synchronous')");
  },
  pauseReplay: (url) => runEach(url, 'SELECT pg_wal_replay_pause()'),
  async cutOff(url) {
    await alterSystem(url, "primary_conninfo = ''");
    await untilSelected(
      'the standby was cut off',
      url,
      'SELECT count(*) = 0, pg_sleep(0.05) FROM pg_stat_wal_receiver',
    );
  },
  async promote(url) {
    assert(await firstCell(url, 'SELECT NOT pg_is_in_recovery() OR pg_promote()'), 'It is still in recovery.');
  },
};

/** MariaDB keeps the words that MySQL has given up. */
const flavours = {
  mariadb: {
    start: startMariadb,
    words: { source: 'master', replica: 'slave' },
    change: 'CHANGE MASTER TO MASTER_USE_GTID = slave_pos',
    settings: { 'rpl-semi-sync-master-wait-point': 'AFTER_SYNC' },
  },
  mysql: {
    start: startMysql,
    words: { source: 'source', replica: 'replica' },
    change: 'CHANGE REPLICATION SOURCE TO SOURCE_AUTO_POSITION = 1, GET_SOURCE_PUBLIC_KEY = 1',
    settings: {
      'plugin-load': 'semisync_source.so;semisync_replica.so',
      'gtid-mode': 'ON',
      'enforce-gtid-consistency': 'ON',
    },
  },
};

/** A new standby starts empty, and replays the binary log from its beginning. */
function semiSynchronous({ start, words: { source, replica }, change, settings }): Replication {
  let servers = 0;
  const waitForStandby = (on: 0 | 1) => `SET GLOBAL rpl_semi_sync_${source}_enabled = ${on}`;
  const statusOf = async (url: string) => (await queryOnce(url, `SHOW ${replica} STATUS`))[0];
  const field = (name: string) => name.replace('Source', source === 'master' ? 'Master' : 'Source');

  async function startServer(): Promise<ThrowawayServer> {
    const server = await start({
      settings: {
        ...settings,
        'server-id': ++servers,
        'log-bin': 'binlog',
        'binlog-format': 'ROW',
        'sync-binlog': 1,
        [`log-${replica}-updates`]: 'ON',
        // So that it still waits after a restart. By default it would give up on the standby after 10 s.
        [`rpl-semi-sync-${source}-enabled`]: 'ON',
        [`rpl-semi-sync-${source}-timeout`]: 3_600_000,
        [`rpl-semi-sync-${replica}-enabled`]: 'ON',
      },
    });
    await runEach(server.url, waitForStandby(0));
    return server;
  }

  return {
    async startPrimary() {
      const server = await startServer();
      const account = `onrush@'${new URL(server.url).hostname}'`;
      await runEach(
        server.url,
        `CREATE USER ${account} IDENTIFIED BY '${databasePassword}'`,
        `GRANT ALL ON \`onrush\\_%\`.* TO ${account}`,
      );
      return server;
    },
    async startStandby(primaryUrl) {
      const server = await startServer();
      const { hostname, port, username } = new URL(primaryUrl);
      const login = { host: `'${hostname}'`, port, user: `'${username}'`, password: `'${databasePassword}'` };
      const options = Object.entries({ ...login, connect_retry: 1 }).map(([name, is]) => `${source}_${name} = ${is}`);
      await runEach(server.url, 'SET GLOBAL read_only = ON', [change, ...options].join(', '), `START ${replica}`);
      return server;
    },
    forClients: (url) => Object.assign(new URL(url), { username: 'onrush', pathname: '/' }).href,
    async assertFollowed(url) {
      const sql = "SELECT 1 FROM information_schema.processlist WHERE state LIKE '% has sent all binlog %'";
      assert(await firstCell(url, sql), 'The standby has not caught up.');
    },
    makeSynchronous: (url) => runEach(url, waitForStandby(1), 'DROP DATABASE IF EXISTS none_such'),
    pauseReplay: (url) => runEach(url, `STOP ${replica} SQL_THREAD`),
    cutOff: (url) => runEach(url, `STOP ${replica} IO_THREAD`),
    async promote(url) {
      await runEach(url, `START ${replica} SQL_THREAD`);
      const status = await statusOf(url);
      assert.equal(status[field('Relay_Source_Log_File')], status[field('Source_Log_File')]);
      assert.equal(status[field('Exec_Source_Log_Pos')], status[field('Read_Source_Log_Pos')]);
      await runEach(url, `STOP ${replica}`, `RESET ${replica} ALL`, 'SET GLOBAL read_only = OFF');
    },
  };
}

export const replications = {
  postgres,
  mariadb: semiSynchronous(flavours.mariadb),
  mysql: semiSynchronous(flavours.mysql),
};
