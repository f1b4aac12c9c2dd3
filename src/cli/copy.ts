import { type Command, Option } from 'commander';
import type { CopyReport } from '../app/commands/copy-database.js';
import type { Flags } from '../app/config/config.js';
import { auditText } from './audit-text.js';
import { counted, withProgress } from './progress.js';
import { withSettingFlags } from './setting-flags.js';
import { textTable } from './text-table.js';

function toText({ from, to, rows, audit }: CopyReport): string {
  const counts = Object.entries(rows).map(([table, count]) => [table, String(count)]);
  return [
    textTable([['TABLE', 'ROWS'], ...counts.filter(([, count]) => count !== '0')]),
    `Copied ${from} to ${to}. The row counts match.`,
    auditText(audit) + (audit.ok ? '' : ' The source fails in the same way.'),
    'Set ONRUSH_DATABASE_URL to the target, keep the same secrets, and do not serve the source again.',
  ].join('\n');
}

const details = `
It copies every table but the register of processes and their locks. The source
is only read. Memory does not grow with the database. The target takes all rows
in one transaction, so a SQLite target needs twice its final size on disk.
ONRUSH_COPY_TO keeps a password out of the list of processes.

It refuses to start in these cases:
  - Either database is being served. A killed or frozen process counts for 6 s.
  - The target has data of Onrush's. One that was never used counts as empty.
  - Either database is of an older format. Upgrade it first with onrush serve.

It fails if the row counts or the audits of the two differ. The source is
counted at the end, so rows that are added meanwhile fail it too. After a
failure or a kill, only this command opens the target. Run it again, and it
starts over.

The exit code is 1 if the copy is done but both fail the audit in the same way.`;

export function addCopyCommand(program: Command): void {
  const target = new Option('--to <url>', 'an empty database: sqlite:FILE, postgres://... or mysql://...');
  withSettingFlags(program.command('copy'), ['dataDir'])
    .description('copy everything to another database, and verify it by row counts and audit')
    .option('--from <url>', 'a database that is not being served; the one that `onrush serve` would use by default')
    .addOption(target.env('ONRUSH_COPY_TO').makeOptionMandatory())
    .option('--json', 'print the report as JSON')
    .addHelpText('after', details)
    .action(async (options: Flags & { from?: string; to: string; json?: boolean }) => {
      const { copyDatabase } = await import('../app/commands/copy-database.js');
      const report = await withProgress('Preparing', (setStatus) =>
        copyDatabase(options, (copied, total) => setStatus(`Copied ${counted(copied)} of ${counted(total)} rows`)),
      );
      console.log(options.json ? JSON.stringify(report) : toText(report));
      process.exitCode = report.audit.ok ? 0 : 1;
    });
}
