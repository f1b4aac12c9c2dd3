import { execFileSync } from 'node:child_process';
import { chownSync, copyFileSync, readdirSync, realpathSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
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

export interface PostgresOptions extends DatabaseServerOptions {
  /** In place of one in the server's temporary folder. */
  dataFolder?: string;
  /** Further arguments. */
  initdb?: string[];
  /** The URL of a primary, which it copies and then follows. */
  standbyOf?: string;
}

export function startPostgres({
  timeZone,
  certificate,
  settings,
  dataFolder = 'data',
  initdb = [],
  standbyOf,
}: PostgresOptions = {}): Promise<ThrowawayServer> {
  return startThrowawayServer('postgres', async (folder, port) => {
    writeFileSync(join(folder, 'password'), databasePassword);
    // The server takes only a key that is its own.
    if (certificate) for (const part of ['cert', 'key'] as const) copyFileSync(certificate[part], join(folder, part));
    // On SIGQUIT the server ends its backends and frees its shared memory, but writes no checkpoint.
    const options = { cwd: folder, killSignal: 'SIGQUIT', ...handOverIfRoot(folder) } as const;
    const account = ['--username=postgres', '--auth=scram-sha-256', '--pwfile=password'];
    const [program, ...args] = standbyOf
      ? ['pg_basebackup', `--dbname=${standbyOf}`, '--write-recovery-conf', '--checkpoint=fast']
      : ['initdb', ...account, '--encoding=UTF8', '--no-locale', ...initdb];
    const programs = dirname(realpathSync(programPath('initdb')));
    await runToSuccess(join(programs, program), [`--pgdata=${dataFolder}`, '--no-sync', ...args], options);

    const url = `postgres://postgres:${encodeURIComponent(databasePassword)}@${loopback}:${port}/postgres`;
    const flags = Object.entries({
      listen_addresses: loopback,
      port,
      unix_socket_directories: '',
      ...(timeZone && { timezone: toPosixZone(timeZone) }),
      ...(certificate && { ssl: 'on', ssl_cert_file: join(folder, 'cert'), ssl_key_file: join(folder, 'key') }),
      ...settings,
    }).map(([name, value]) => `--${name}=${value}`);
    return {
      url,
      steps: [
        {
          launch: () => launch(programPath('postgres'), ['-D', dataFolder, ...flags], options),
          probe: () => queryOnce(url, 'SELECT 1'),
        },
      ],
    };
  });
}
