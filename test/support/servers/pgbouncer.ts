import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { launch } from './child-process.js';
import { queryOnce } from './databases.js';
import { loopback } from './free-port.js';
import { handOverIfRoot } from './postgres.js';
import { programPath } from './programs.js';
import { startThrowawayServer, type ThrowawayServer } from './throwaway-server.js';

/** A pool in transaction mode before every database of a server. Its `url` reaches the same database as the given one. */
export function startPgbouncer(
  serverUrl: string,
  settings: Record<string, string | number> = {},
): Promise<ThrowawayServer> {
  return startThrowawayServer('pgbouncer', async (folder, port) => {
    const url = new URL(serverUrl);
    const lines = Object.entries({
      listen_addr: loopback,
      listen_port: port,
      unix_socket_dir: '',
      auth_type: 'scram-sha-256',
      auth_file: join(folder, 'users'),
      pool_mode: 'transaction',
      max_client_conn: 1000,
      log_connections: 0,
      log_disconnections: 0,
      ...settings,
    }).map(([name, value]) => `${name} = ${value}`);
    const file = join(folder, 'pgbouncer.ini');
    writeFileSync(
      file,
      ['[databases]', `* = host=${url.hostname} port=${url.port}`, '[pgbouncer]', ...lines].join('\n'),
    );
    writeFileSync(join(folder, 'users'), `"${url.username}" "${decodeURIComponent(url.password)}"\n`);
    url.port = String(port);
    const options = { cwd: folder, ...handOverIfRoot(folder) };
    return {
      url: url.href,
      steps: [
        {
          launch: () => launch(programPath('pgbouncer'), [file], options),
          probe: () => queryOnce(url.href, 'SELECT 1'),
        },
      ],
    };
  });
}
