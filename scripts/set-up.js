// Brings a checkout to the point where it runs: installs the dependencies if they are missing or older than the
// lock file, and compiles if the build is older than the source. Plain JavaScript, as there is no compiler yet.
import { execFileSync, execSync } from 'node:child_process';
import { chmodSync, cpSync, existsSync, mkdirSync, readdirSync, realpathSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';

const root = join(import.meta.dirname, '..');
const options = { cwd: root, stdio: ['ignore', process.stderr, process.stderr] };
const compiler = 'node_modules/typescript/bin/tsc';
const command = 'dist/cli/main.js';

const changedAt = (path) => statSync(join(root, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;

// For `npm install --global GIT_URL`, npm prepares a temporary clone with a second npm, which inherits `--global` by
// mistake. That one puts a link to the clone where the package is being unpacked, and the clone is then deleted. So
// the link gives way to a folder here, and to a whole copy once there is a build.
function findStrayLink() {
  const { _PACOTE_NO_PREPARE_: inTemporaryClone, npm_config_global_prefix: prefix } = process.env;
  if (!inTemporaryClone || !prefix) return undefined;
  const path = join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules/onrush');
  return existsSync(path) && realpathSync(path) === root ? path : undefined;
}

const strayLink = findStrayLink();
if (strayLink) {
  rmSync(strayLink, { recursive: true });
  mkdirSync(strayLink, { recursive: true });
}

// npm writes its record of the installed tree just before it writes the lock file, hence the margin.
const installed =
  changedAt(compiler) && changedAt('node_modules/.package-lock.json') + 5000 > changedAt('package-lock.json');
if (!installed) {
  console.error('Installing dependencies...');
  // The flags undo what an outer `npm install --global` or `--omit=dev` hands down through the environment.
  execSync('npm ci --ignore-scripts --include=dev --global=false --prefix=. --loglevel=error', options);
}

const sources = ['src', 'web', 'examples'].flatMap((folder) =>
  readdirSync(join(root, folder), { recursive: true }).map((path) => join(folder, path)),
);
if (process.argv.includes('--rebuild') || sources.some((path) => changedAt(path) > changedAt(command))) {
  console.error('Building...');
  rmSync(join(root, 'dist'), { recursive: true, force: true });
  execFileSync(process.execPath, [compiler, '--noCheck'], options);
  cpSync(join(root, 'src'), join(root, 'dist'), { recursive: true, filter: (path) => !path.endsWith('.ts') });
  await Promise.all([import('./build-web.js'), import('./build-demo.js')]);
  chmodSync(join(root, command), 0o755);
}

// The first npm may still be unpacking dependencies into that folder, and the copy fails if it meets that.
for (let triesLeft = strayLink ? 5 : 0; triesLeft > 0; triesLeft--) {
  try {
    execSync('npm install --global --install-links --ignore-scripts --loglevel=error .', options);
    break;
  } catch (error) {
    if (triesLeft === 1) throw error;
  }
}
