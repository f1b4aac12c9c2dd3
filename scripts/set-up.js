// Brings a checkout to the point where it runs: installs the dependencies if they are missing or older than the
// lock file, and compiles if the build is older than the source. Plain JavaScript, as there is no compiler yet.
import { execFileSync, execSync } from 'node:child_process';
import { chmodSync, readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';

const root = join(import.meta.dirname, '..');
const options = { cwd: root, stdio: ['ignore', process.stderr, process.stderr] };
const compiler = 'node_modules/typescript/bin/tsc';
const command = 'dist/cli/main.js';

const changedAt = (path) => statSync(join(root, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;

// npm writes its record of the installed tree just before it writes the lock file, hence the margin.
const installed =
  changedAt(compiler) && changedAt('node_modules/.package-lock.json') + 5000 > changedAt('package-lock.json');
if (!installed) {
  console.error('Installing dependencies...');
  // The flags undo what an outer `npm install --global` or `--omit=dev` hands down through the environment.
  execSync('npm ci --ignore-scripts --include=dev --global=false --prefix=. --loglevel=error', options);
}

const sources = readdirSync(join(root, 'src'), { recursive: true }).map((path) => join('src', path));
if (process.argv.includes('--rebuild') || sources.some((path) => changedAt(path) > changedAt(command))) {
  console.error('Building...');
  rmSync(join(root, 'dist'), { recursive: true, force: true });
  execFileSync(process.execPath, [compiler, '--noCheck'], options);
  chmodSync(join(root, command), 0o755);
}
