import { join } from 'node:path';
import { launch, runToSuccess } from './child-process.js';
import { queryOnce } from './databases.js';
import { loopback } from './free-port.js';
import { isRoot, programPath } from './programs.js';
import { type DatabaseServerOptions, startThrowawayServer, type ThrowawayServer } from './throwaway-server.js';

export function startMariadb({ timeZone }: DatabaseServerOptions = {}): Promise<ThrowawayServer> {
  return startThrowawayServer('mariadb', async (folder, port) => {
    const common = ['--no-defaults', `--datadir=${join(folder, 'data')}`, ...(isRoot ? ['--user=root'] : [])];
    // A starting server deletes the temporary tables that it finds, so two must not share a folder for them.
    const options = { cwd: folder, env: { ...process.env, TMPDIR: folder } };
    const accounts = ['--auth-root-authentication-method=normal', '--skip-test-db'];
    await runToSuccess(programPath('mariadb-install-db'), [...common, ...accounts], options);

    const url = `mysql://root@${loopback}:${port}/mysql`;
    const args = [
      ...common,
      `--bind-address=${loopback}`,
      `--port=${port}`,
      '--socket=mariadb.sock',
      // As Debian ships it. The collation stays the default one, which ignores case.
      '--character-set-server=utf8mb4',
    ];
    if (timeZone) args.push(`--default-time-zone=${timeZone}`);
    return {
      url,
      steps: [
        { launch: () => launch(programPath('mariadbd'), args, options), probe: () => queryOnce(url, 'SELECT 1') },
      ],
    };
  });
}
