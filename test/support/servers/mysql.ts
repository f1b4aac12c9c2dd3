import { join } from 'node:path';
import { launch, runToSuccess } from './child-process.js';
import { queryOnce } from './databases.js';
import { loopback } from './free-port.js';
import { newestRoot, usesNewestServers } from './newest-servers.js';
import { isRoot, programPath } from './programs.js';
import {
  type DatabaseServerOptions,
  databasePassword,
  startThrowawayServer,
  type ThrowawayServer,
} from './throwaway-server.js';

interface Product {
  name: string;
  /** Each is a program with its arguments. */
  install: [string, ...string[]];
  serve: [string, ...string[]];
}

function start({ name, install, serve }: Product, options: DatabaseServerOptions): Promise<ThrowawayServer> {
  const { timeZone, certificate, settings = {} } = options;
  return startThrowawayServer(name, async (folder, port) => {
    const common = ['--no-defaults', `--datadir=${join(folder, 'data')}`, ...(isRoot ? ['--user=root'] : [])];
    // A starting server deletes the temporary tables that it finds, so two must not share a folder for them.
    const inFolder = { cwd: folder, env: { ...process.env, TMPDIR: folder } };
    await runToSuccess(install[0], [...common, ...install.slice(1)], inFolder);

    const socket = join(folder, 'socket');
    const flags = Object.entries({
      'bind-address': loopback,
      port,
      socket,
      ...(timeZone && { 'default-time-zone': timeZone }),
      ...(certificate && { 'ssl-cert': certificate.cert, 'ssl-key': certificate.key }),
      ...settings,
    }).map(([flag, value]) => `--${flag}=${value}`);

    // The probe has an account of its own. MySQL remembers a login until it restarts, and would then spare Onrush the
    // harder, first one.
    const account = `'shop'@'${loopback}'`;
    const probe = () =>
      queryOnce(
        `mysql://root@localhost/mysql?socketPath=${socket}&multipleStatements=true`,
        // Past the binary log, so that it waits for no standby.
        `SET sql_log_bin = 0;
        CREATE USER IF NOT EXISTS ${account} IDENTIFIED BY '${databasePassword}';
        GRANT ALL ON *.* TO ${account} WITH GRANT OPTION`,
      );
    return {
      url: `mysql://shop:${encodeURIComponent(databasePassword)}@${loopback}:${port}/mysql`,
      steps: [{ launch: () => launch(serve[0], [...common, ...serve.slice(1), ...flags], inFolder), probe }],
    };
  });
}

export const startMariadb = (options: DatabaseServerOptions = {}): Promise<ThrowawayServer> =>
  start(
    {
      name: 'mariadb',
      install: [programPath('mariadb-install-db'), '--auth-root-authentication-method=normal', '--skip-test-db'],
      // As Debian ships it. The collation stays the default one, which ignores case.
      serve: [programPath('mariadbd'), '--character-set-server=utf8mb4'],
    },
    options,
  );

/** MySQL itself, which only the newest servers have. */
export function startMysql(options: DatabaseServerOptions = {}): Promise<ThrowawayServer> {
  const mysqld: Product['serve'] = [
    join(newestRoot, 'usr/sbin/mysqld'),
    `--basedir=${join(newestRoot, 'usr')}`,
    '--secure-file-priv=NULL',
  ];
  return start(
    { name: 'mysql', install: [...mysqld, '--initialize-insecure'], serve: [...mysqld, '--mysqlx=OFF'] },
    options,
  );
}

/** The server behind this run's `mysql://` URLs. */
export const startMysqlOrMariadb = usesNewestServers ? startMysql : startMariadb;
