import type { Command } from 'commander';
import type * as exporting from '../app/commands/export-files.js';
import type { Flags } from '../app/config/config.js';
import { counted, withProgress } from './progress.js';
import { withDatabaseFlags } from './setting-flags.js';

export type OutputOptions = Flags & { output?: string };

export const withOutputFlags = (command: Command): Command =>
  withDatabaseFlags(command).option('-o, --output <file>', 'the file to write; standard output by default');

export async function runExport(
  options: OutputOptions,
  write: (exports: typeof exporting, options: exporting.ExportOptions) => Promise<number>,
): Promise<void> {
  const exports = await import('../app/commands/export-files.js');
  const rows = await withProgress('Reading', (setStatus) =>
    write(exports, { ...options, onProgress: (count) => setStatus(`Written ${counted(count)}`) }),
  );
  if (options.output !== undefined) console.log(`Rows written to ${options.output}: ${counted(rows)}.`);
}

/** By their names in the API's queries. */
const filters = {
  campaignId: ['--campaign <id>', 'only those of this campaign'],
  buyerId: ['--buyer <id>', "only this buyer's"],
  teamId: ['--team <id>', "only this team's"],
  orderId: ['--order <id>', "only this order's"],
  reference: ['--reference <reference>', "only those with this id of the provider's"],
  sku: ['--sku <sku>', 'only those of this item'],
  payeeId: ['--payee <id>', 'only those owed to this buyer or sender'],
  channel: ['--channel <channel>', 'only those paid by this channel'],
  paidFrom: ['--paid-from <time>', 'only those paid at this time or later, whenever they were reported'],
  paidTo: ['--paid-to <time>', 'only those paid before this time'],
  state: ['--state <state>', 'only those in this state'],
  from: ['--from <time>', 'only those created at this time or later, such as 2027-06-18T00:00:00+08:00'],
  to: ['--to <time>', 'only those created before this time'],
  timeZone: ['--time-zone <zone>', 'the zone that times are written in, such as Asia/Shanghai; UTC by default'],
} as const;

const ownFilters = [
  ['orders', ['campaignId', 'buyerId', 'teamId', 'sku', 'state']],
  ['payments', ['campaignId', 'buyerId', 'orderId', 'reference', 'channel', 'paidFrom', 'paidTo']],
  ['refunds', ['campaignId', 'state', 'payeeId', 'reference']],
  ['entries', ['campaignId', 'buyerId', 'state']],
  ['blocks', []],
] as const;

export function addExportCommand(program: Command): void {
  const parent = program
    .command('export')
    .description('export orders, payments, refunds, entries or blocks, from the database itself');
  for (const [name, own] of ownFilters) {
    const command = withOutputFlags(parent.command(name)).description(`write ${name} as CSV`);
    const attributes = ([...own, 'from', 'to', 'timeZone'] as const).map((field) => {
      const [flag, help] = filters[field];
      const option = command.createOption(flag, help);
      command.addOption(option);
      return [field, option.attributeName()] as const;
    });
    command.action((options: OutputOptions & Record<string, string>) => {
      const query = Object.fromEntries(attributes.map(([field, attribute]) => [field, options[attribute]]));
      return runExport(options, ({ exportLedgerFile }, exportOptions) => exportLedgerFile(name, query, exportOptions));
    });
  }
}
