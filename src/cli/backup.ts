import type { Command } from 'commander';
import type { BackupReport } from '../app/commands/back-up.js';
import type { Flags } from '../app/config/config.js';
import { auditText } from './audit-text.js';
import { withDatabaseFlags } from './setting-flags.js';

const toText = ({ file, bytes, secretsFile, audit }: BackupReport): string =>
  [
    `Wrote ${file} (${(bytes / 1e6).toFixed(1)} MB). Keep it private: it holds orders and webhook secrets.`,
    audit ? auditText(audit) : 'It is of an older format, and so was not audited.',
    `It does not hold ONRUSH_API_KEY and ONRUSH_BUYER_SECRET. Keep ${secretsFile ?? 'their values'} too.`,
  ].join('\n');

const details = `
The file gets its name once it is whole and audited, and only its owner can
read it. A command that is killed leaves a .partial file, which you can delete.
A database of an older format is backed up as it is, and not audited.

Even --overwrite never replaces the database itself, the secrets file, or a
file that has a -wal beside it.

The exit code is 1 if the backup is written but its audit finds a problem.`;

export function addBackupCommand(program: Command): void {
  withDatabaseFlags(program.command('backup'))
    .description('write a consistent copy of a SQLite database, which may be in use, and audit it')
    .argument('<file>', 'where to write it')
    .option('--overwrite', 'replace the file if it exists')
    .option('--json', 'print the report as JSON')
    .addHelpText('after', details)
    .action(async (file: string, options: Flags & { overwrite?: boolean; json?: boolean }) => {
      const { backUp } = await import('../app/commands/back-up.js');
      const report = await backUp(options, file, options.overwrite ?? false);
      console.log(options.json ? JSON.stringify(report) : toText(report));
      process.exitCode = report.audit?.ok === false ? 1 : 0;
    });
}
