import { execFileSync } from 'node:child_process';
import { chownSync, copyFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { launch, runToSuccess } from './child-process.js';
import { queryOnce } from './databases.js';
import { loopback } from './free-port.js';
import { isRoot, programPath } from './programs.js';
import {
  type DatabaseServerOptions,
  databasePassword,
  startThrowawayServer,
  type ThrowawayServer,
} from './throwaway-server.js';

/** PostgreSQL and PgBouncer refuse to run as root. */
export function handOverIfRoot(folder: string): { uid?: number; gid?: number } {
  if (!isRoot) return {};
  const idOfNobody = (flag: string) => Number(execFileSync('id', [flag, 'nobody'], { encoding: 'utf8' }));
  const owner = { uid: idOfNobody('-u'), gid: idOfNobody('-g') };
  for (const name of ['.', ...readdirSync(folder)]) chownSync(join(folder, name), owner.uid, owner.gid);
  return owner;
}

/** PostgreSQL reads a bare offset as POSIX does, with west positive: the opposite of ISO 8601. */
const toPosixZone = (offset: string) =>
  offset.replace(
    /^([+-])(\d\d):(\d\d)$/,
    (_, sign, hh, mm) => `<${sign}${hh}${mm}>${sign === '-' ? '+' : '-'}${hh}:${mm}`,
  );

export function startPostgres({
  timeZone,
  certificate,
  settings,
}: DatabaseServerOptions = {}): Promise<ThrowawayServer> {
  return startThrowawayServer('postgres', async (folder, port) => {
    writeFileSync(join(folder, 'password'), databasePassword);
    // The server takes only a key that is its own.
    if (certificate) for (const part of ['cert', 'key'] as const) copyFileSync(certificate[part], join(folder, part));
    // On SIGQUIT the server ends its backends and frees its shared memory, but writes no checkpoint.
    const options = { cwd: folder, killSignal: 'SIGQUIT', ...handOverIfRoot(folder) } as const;
    const account = ['--username=postgres', '--auth=scram-sha-256', '--pwfile=password'];
    const cluster = ['--pgdata=data', ...account, '--encoding=UTF8', '--no-locale', '--no-sync'];
    await runToSuccess(programPath('initdb'), cluster, options);

    const url = `postgres://postgres:${encodeURIComponent(databasePassword)}@${loopback}:${port}/postgres`;
    const flags = Object.entries({
      listen_addresses: loopback,
      port,
      unix_socket_directories: '',
      ...(timeZone && { timezone: toPosixZone(timeZone) }),
      ...(certificate && { ssl: 'on', ssl_cert_file: '../cert', ssl_key_file: '../key' }),
      ...settings,
    }).map(([name, value]) => `--${name}=${value}`);
    return {
      url,
      steps: [
        {
          launch: () => launch(programPath('postgres'), ['-D', 'data', ...flags], options),
          probe: () => queryOnce(url, 'SELECT 1'),
        },
      ],
    };
  });
}
