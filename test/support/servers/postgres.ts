import { execFileSync } from 'node:child_process';
import { chownSync } from 'node:fs';
import { launch, runToSuccess } from './child-process.js';
import { queryOnce } from './databases.js';
import { loopback } from './free-port.js';
import { isRoot, programPath } from './programs.js';
import { type DatabaseServerOptions, startThrowawayServer, type ThrowawayServer } from './throwaway-server.js';

/** PostgreSQL refuses to run as root. */
function handOverIfRoot(folder: string): { uid?: number; gid?: number } {
  if (!isRoot) return {};
  const idOfNobody = (flag: string) => Number(execFileSync('id', [flag, 'nobody'], { encoding: 'utf8' }));
  const owner = { uid: idOfNobody('-u'), gid: idOfNobody('-g') };
  chownSync(folder, owner.uid, owner.gid);
  return owner;
}

/** PostgreSQL reads a bare offset as POSIX does, with west positive: the opposite of ISO 8601. */
const toPosixZone = (offset: string) =>
  offset.replace(
    /^([+-])(\d\d):(\d\d)$/,
    (_, sign, hh, mm) => `<${sign}${hh}${mm}>${sign === '-' ? '+' : '-'}${hh}:${mm}`,
  );

export function startPostgres({ timeZone }: DatabaseServerOptions = {}): Promise<ThrowawayServer> {
  return startThrowawayServer('postgres', async (folder, port) => {
    // On SIGQUIT the server ends its backends and frees its shared memory, but writes no checkpoint.
    const options = { cwd: folder, killSignal: 'SIGQUIT', ...handOverIfRoot(folder) } as const;
    const data = `--pgdata=${folder}`;
    const cluster = [data, '--username=postgres', '--auth=trust', '--encoding=UTF8', '--no-locale', '--no-sync'];
    await runToSuccess(programPath('initdb'), cluster, options);

    const url = `postgres://postgres@${loopback}:${port}/postgres`;
    const args = ['-D', folder, `--listen_addresses=${loopback}`, `--port=${port}`, '--unix_socket_directories='];
    if (timeZone) args.push(`--timezone=${toPosixZone(timeZone)}`);
    return {
      url,
      steps: [
        { launch: () => launch(programPath('postgres'), args, options), probe: () => queryOnce(url, 'SELECT 1') },
      ],
    };
  });
}
