/**
 * The newest MySQL, PostgreSQL, PgBouncer and RabbitMQ, from Debian unstable. Their packages are unpacked into a folder
 * of their own, with the libraries that they need. That takes no root, and changes nothing else on the machine.
 */
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Whether this run takes them in place of the machine's own. */
export const usesNewestServers = process.env.TEST_SERVERS === 'newest';

/** Not in the project, as PostgreSQL may run as another user, who must reach it. */
export const newestRoot = join(tmpdir(), `onrush-newest-servers-${process.getuid?.()}`);

const packages = ['mysql-server-core', 'postgresql', 'pgbouncer', 'rabbitmq-server'];

const source =
  'deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] http://deb.debian.org/debian unstable main';

const at = (...steps: string[]): string => join(newestRoot, ...steps);
const inFolder = (folder: string): string[] => readdirSync(folder).map((name) => join(folder, name));
const run = (program: string, ...args: string[]) => execFileSync(program, args, { stdio: ['ignore', 'ignore', 2] });

/** With an empty list of what is installed, apt fetches every library too. */
function unpackPackages(): void {
  for (const folder of ['lists', 'archives']) mkdirSync(at('apt', folder, 'partial'), { recursive: true });
  writeFileSync(at('apt/sources.list'), `${source}\n`);
  writeFileSync(at('apt/status'), '');
  const options = Object.entries({
    'Dir::State': at('apt'),
    'Dir::State::status': at('apt/status'),
    'Dir::Cache': at('apt'),
    'Dir::Etc::SourceList': at('apt/sources.list'),
    'Dir::Etc::SourceParts': '-',
  }).map(([name, value]) => `--option=${name}=${value}`);
  run('apt-get', ...options, 'update');
  run('apt-get', ...options, 'install', '--download-only', '--yes', '--no-install-recommends', ...packages);
  for (const file of inFolder(at('apt/archives'))) if (file.endsWith('.deb')) run('dpkg-deb', '-x', file, newestRoot);
  rmSync(at('apt'), { recursive: true });
}

/** Points the programs at the unpacked loader and libraries, which are newer than the machine's. */
function relocatePrograms(patchelf: string): void {
  const libraries = inFolder(at('usr/lib')).find((folder) => folder.endsWith('-linux-gnu')) as string;
  const loader = inFolder(libraries).find((file) => file.includes('/ld-linux')) as string;
  const erlang = inFolder(at('usr/lib/erlang')).find((folder) => folder.includes('/erts-')) as string;
  const programs = [
    ...['mysqld', 'pgbouncer'].map((name) => at('usr/sbin', name)),
    ...inFolder(at('usr/lib/postgresql')).flatMap((version) => inFolder(join(version, 'bin'))),
    ...inFolder(join(erlang, 'bin')),
    at('usr/lib/erlang/bin/escript'),
  ];
  for (const program of programs) {
    if (readFileSync(program).toString('latin1', 1, 4) !== 'ELF') continue;
    // Unlike a run path, this older form also holds for what the libraries load.
    run(patchelf, '--set-interpreter', loader, '--force-rpath', '--set-rpath', libraries, program);
  }
  const erl = at('usr/lib/erlang/bin/erl');
  writeFileSync(erl, readFileSync(erl, 'utf8').replaceAll('=/usr/lib/erlang', `=${at('usr/lib/erlang')}`));
}

/** Does nothing if they are there. Delete the folder to get newer ones. */
export function installNewestServers(patchelf: string): void {
  mkdirSync(newestRoot, { recursive: true });
  if (statSync(newestRoot).uid !== process.getuid?.()) throw new Error(`${newestRoot} belongs to another user.`);
  if (existsSync(at('complete'))) return;
  console.error(`Unpacking the newest servers into ${newestRoot}...`);
  for (const leftOver of inFolder(newestRoot)) rmSync(leftOver, { recursive: true });
  unpackPackages();
  relocatePrograms(patchelf);
  run(at('usr/sbin/mysqld'), '--version');
  writeFileSync(at('complete'), '');
}
