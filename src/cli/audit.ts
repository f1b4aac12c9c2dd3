import type { Command } from 'commander';
import type { Flags } from '../app/config/config.js';
import { auditText } from './audit-text.js';
import { withDatabaseFlags } from './setting-flags.js';

export function addAuditCommand(program: Command): void {
  withDatabaseFlags(program.command('audit'))
    .description('recount stock and money from the database itself; exits with 1 on a problem')
    .option('--campaign <id>', 'audit one campaign')
    .option('--json', 'print the report as JSON')
    .action(async (options: Flags & { campaign?: string; json?: boolean }) => {
      const { auditDatabase } = await import('../app/commands/audit-database.js');
      const report = await auditDatabase(options, options.campaign);
      console.log(options.json ? JSON.stringify(report) : auditText(report));
      process.exitCode = report.ok ? 0 : 1;
    });
}
