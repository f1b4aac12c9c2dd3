import { delimiter, dirname, join } from 'node:path';
import { launch, runToSuccess } from '../support/servers/child-process.js';
import { runtimePath } from '../support/servers/runtimes.js';

export const projectRoot = join(import.meta.dirname, '../..');

/** The built command, as a word of a script. */
export const onrush = JSON.stringify(join(projectRoot, 'dist/cli/main.js'));

// What `npm test` and the test runner add, and what would point a command at a developer's own data or repository.
const inherited = /^(ONRUSH_|GIT_|VITEST|NODE_ENV$|INIT_CWD$|npm_(?!config_)|npm_config_local_prefix$)/;

/** Options for `launch` that stand for a newly opened terminal, where `node` is the runtime under test. */
function newTerminal(cwd: string, variables: Record<string, string> = {}) {
  const own = Object.entries(process.env).filter(([name]) => !inherited.test(name));
  const PATH = dirname(runtimePath()) + delimiter + process.env.PATH;
  return { cwd, env: { ...Object.fromEntries(own), PATH, ...variables } };
}

export const launchScript = (script: string, cwd: string, variables?: Record<string, string>) =>
  launch('bash', ['-ec', script], newTerminal(cwd, variables));

/** Runs the script in a new terminal, and throws with its output if a command fails. */
export const runScript = (script: string, cwd: string, variables?: Record<string, string>) =>
  runToSuccess('bash', ['-ec', script], newTerminal(cwd, variables));
