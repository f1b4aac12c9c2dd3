import type { Command } from 'commander';
import type { Flags } from '../app/config/config.js';
import { localUrl, toBaseUrl } from './base-url.js';
import { withDatabaseFlags } from './setting-flags.js';
import { textTable } from './text-table.js';

const manage = () => import('../app/commands/manage-access.js');

export function addOperatorsCommand(program: Command): void {
  const operators = program.command('operators').description('list operators, make the first, or reset a password');
  const command = (name: string): Command => withDatabaseFlags(operators.command(name));

  command('list')
    .description('list the operators')
    .option('--json', 'print the list as JSON')
    .action(async (options: Flags & { json?: boolean }) => {
      const all = await (await manage()).listOperators(options);
      const rows = all.map(({ id, role, active, name }) => [id, role, active ? 'active' : 'invited', name]);
      console.log(options.json ? JSON.stringify(all) : textTable([['ID', 'ROLE', 'STATE', 'NAME'], ...rows]));
    });

  command('link')
    .description("print a one-time link that makes the first owner, or that resets the named operator's password")
    .argument('[name]', "the operator's name")
    .option('--url <url>', 'where a browser reaches Onrush; 127.0.0.1 and ONRUSH_PORT by default', toBaseUrl)
    .action(async (name: string | undefined, options: Flags & { url?: string }) => {
      const url = options.url ?? localUrl(options);
      console.log(url + (await (await manage()).createLink(options, name)).path);
    });
}
