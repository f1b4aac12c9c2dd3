import type { Command } from 'commander';
import type { Flags } from '../app/config/config.js';
import { withDatabaseFlags } from './setting-flags.js';
import { textTable } from './text-table.js';

type Options = Flags & { json?: boolean };

const manage = () => import('../app/commands/manage-access.js');

export function addKeysCommand(program: Command): void {
  const keys = program.command('keys').description('make, list and revoke API keys, on the database itself');
  const command = (name: string): Command => withDatabaseFlags(keys.command(name));

  command('create')
    .description('make a key and print it, this once')
    .argument('<name>', 'what the key is for')
    .requiredOption('--scopes <list>', 'metrics, read, stock, orders or admin, separated by commas')
    .option('--json', 'print its id too, as JSON')
    .action(async (name: string, options: Options & { scopes: string }) => {
      const key = await (await manage()).createKey(options, { name, scopes: options.scopes.split(',') });
      console.log(options.json ? JSON.stringify(key) : key.secret);
    });

  command('list')
    .description('list the keys')
    .option('--json', 'print the list as JSON')
    .action(async (options: Options) => {
      const all = await (await manage()).listKeys(options);
      const rows = all.map(({ id, scopes, createdAt, name }) => [id, scopes.join(), createdAt, name]);
      console.log(options.json ? JSON.stringify(all) : textTable([['ID', 'SCOPES', 'CREATED', 'NAME'], ...rows]));
    });

  command('revoke')
    .description('revoke a key, on every process within a second')
    .argument('<id>', 'as `keys list` shows it')
    .action(async (id: string, options: Options) => {
      await (await manage()).revokeKey(options, id);
      console.log('The key is revoked.');
    });
}
