import type { Command } from 'commander';
import type { Flags } from '../app/config/config.js';
import { withDatabaseFlags } from './setting-flags.js';

export type ImportOptions = Flags & { preview?: boolean; json?: boolean };

export const importing = () => import('../app/commands/import-files.js');

/** What the two `import` commands share. */
export const addImport = (parent: Command, target: string): Command =>
  withDatabaseFlags(parent.command('import'))
    .argument('<id>', target)
    .argument('<file>', 'CSV or xlsx, or - for standard input')
    .option('--preview', 'check the file and say what it would do, but store nothing')
    .option('--json', 'print the result as JSON')
    .option('--encoding <name>', 'that of a CSV file, such as gbk, big5 or windows-1252')
    .option('--hidden-rows <skip|include>', 'what to do with rows that the sheet hides');

export const previewNote = 'This is a preview. Nothing was stored.';
