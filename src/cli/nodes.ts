import { type Command, Option } from 'commander';
import type { NodeView } from '../app/commands/list-nodes.js';
import type { Flags } from '../app/config/config.js';
import { withDatabaseFlags } from './setting-flags.js';
import { textTable } from './text-table.js';

function toTable(nodes: NodeView[]): string {
  if (nodes.length === 0) return 'No process is running on this database.';
  const rows = nodes.map(({ address, pid, role, version, live, seenAt, dependencies }) => [
    address,
    String(pid),
    role,
    version,
    live ? 'live' : `silent since ${seenAt}`,
    dependencies
      .map(({ name, ok, notDurable }) => `${name} ${ok ? 'ok' : 'DOWN'}${notDurable ? ' but NOT DURABLE' : ''}`)
      .join(', '),
  ]);
  rows.unshift(['ADDRESS', 'PID', 'ROLE', 'VERSION', 'STATE', 'DEPENDENCIES']);
  return textTable(rows);
}

/** Fails rather than print an upstream with no server, which nginx would refuse. */
function toUpstream(nodes: NodeView[]): string {
  const canAnswer = ({ live, role, dependencies }: NodeView): boolean =>
    live && role !== 'worker' && dependencies.some(({ name, ok }) => name === 'database' && ok);
  const addresses = new Set(nodes.filter(canAnswer).map(({ address }) => address));
  if (addresses.size === 0) throw new Error('No live process answers requests.');
  const servers = [...addresses].sort().map((address) => `server ${address} max_fails=3 fail_timeout=2s;`);
  // nginx must give an idle connection up sooner than a stopping process would.
  const lines = ['zone onrush 256k;', 'least_conn;', ...servers, 'keepalive 512;', 'keepalive_timeout 2s;'];
  return `upstream onrush {\n${lines.map((line) => `  ${line}\n`).join('')}}`;
}

export function addNodesCommand(program: Command): void {
  withDatabaseFlags(program.command('nodes'))
    .description('list the processes on the database, with the health of what each depends on')
    .option('--json', 'print the list as JSON')
    .addOption(
      new Option(
        '--nginx',
        'print an upstream block of the live ones that answer requests; fails if there is none',
      ).conflicts('json'),
    )
    .action(async (options: Flags & { json?: boolean; nginx?: boolean }) => {
      const { listNodes } = await import('../app/commands/list-nodes.js');
      const nodes = await listNodes(options);
      console.log(options.json ? JSON.stringify(nodes) : (options.nginx ? toUpstream : toTable)(nodes));
    });
}
