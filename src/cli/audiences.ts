import type { Command } from 'commander';
import type { AudienceImport } from '../app/commands/import-files.js';
import { type OutputOptions, runExport, withOutputFlags } from './export.js';
import { addImport, type ImportOptions, importing, previewNote } from './import.js';
import { counted, withProgress } from './progress.js';

function describe({ rows, sample, column, audience }: AudienceImport): string {
  const source = column === null ? 'a list with no heading' : `the column ${JSON.stringify(column)}`;
  const first = sample.map((id) => JSON.stringify(id)).join(', ');
  return [
    `Ids read from ${source}: ${counted(rows)}.${first && ` The first: ${first}.`}`,
    audience ? `Buyers now in ${audience.id}: ${counted(audience.size)}.` : previewNote,
  ].join('\n');
}

export function addAudiencesCommand(program: Command): void {
  const audiences = program.command('audiences').description('import and export audiences, on the database itself');

  addImport(audiences, 'the audience')
    .description('create an audience or replace its members, all or nothing')
    .option('--column <heading>', 'the heading or the letter of the column of ids')
    .option('--first-row <heading|id>', 'what the first row is, if that is not clear')
    .action(async (id: string, file: string, options: ImportOptions) => {
      const { importAudienceFile, describeSource } = await importing();
      const result = await withProgress('Reading the file', (setStatus) =>
        importAudienceFile(id, file, {
          ...options,
          onProgress: (stored, rows) => setStatus(`Stored ${counted(stored)} of ${counted(rows)}`),
        }),
      );
      console.log(
        options.json ? JSON.stringify(result) : [...describeSource(result.source), describe(result)].join('\n'),
      );
    });

  withOutputFlags(audiences.command('export'))
    .description("write an audience's members as CSV")
    .argument('<id>', 'the audience')
    .action((id: string, options: OutputOptions) =>
      runExport(options, ({ exportAudienceFile }, exportOptions) => exportAudienceFile(id, exportOptions)),
    );
}
