import { open } from 'node:fs/promises';
import { z } from 'zod';
import { Audiences } from '../../audiences/audiences.js';
import type { Database } from '../../database/database.js';
import type { Derive } from '../../database/salt.js';
import { Activity } from '../../operators/activity.js';
import { type AudienceImport, audienceFileChoices, type ItemImport, itemFileChoices } from '../../protocol/imports.js';
import { describeFault, Refusal } from '../../protocol/problems.js';
import { name } from '../../protocol/values.js';
import { describeSource } from '../../spreadsheets/describe-source.js';
import { type AudienceImportOptions, importAudience } from '../../spreadsheets/import-audience.js';
import { importItems } from '../../spreadsheets/import-items.js';
import type { Upload } from '../../spreadsheets/read-upload.js';
import type { Flags } from '../config/config.js';
import { checked, cli, granted, ledgerOn, onDatabase } from './on-database.js';

export { type AudienceImport, describeSource, type ItemImport };

async function uploadOf(path: string): Promise<Upload> {
  if (path === '-') return { body: process.stdin };
  const file = await open(path);
  return { body: file.createReadStream(), bytes: (await file.stat()).size };
}

async function runImport<Result>(
  options: Flags & { preview?: boolean },
  path: string,
  [operation, target]: [string, string],
  work: (upload: Upload, database: Database, derive: Derive) => Promise<Result | Refusal>,
): Promise<Result> {
  return onDatabase(options, { readOnly: false }, async (database, derive) => {
    const result = await work(await uploadOf(path), database, derive);
    const { errors, source } = (result instanceof Refusal && result.particulars) || {};
    if (errors) {
      const lines = ['Nothing was imported.', ...errors.map(describeFault), ...(source ? describeSource(source) : [])];
      throw new Error(lines.join('\n'));
    }
    const done = granted(result);
    if (!options.preview) await new Activity(database).record(cli, operation, target, {});
    return done;
  });
}

export function importAudienceFile(
  id: string,
  path: string,
  options: Flags & Pick<AudienceImportOptions, 'preview' | 'onProgress'>,
): Promise<AudienceImport> {
  checked(z.object({ id: name }), { id });
  const { preview, onProgress } = options;
  const choices = checked(audienceFileChoices, options);
  return runImport(options, path, ['importAudience', `audiences/${id}`], (upload, database) =>
    importAudience(new Audiences(database), id, upload, { ...choices, preview, onProgress }),
  );
}

export function importItemFile(id: string, path: string, options: Flags & { preview?: boolean }): Promise<ItemImport> {
  const choices = checked(itemFileChoices, options);
  return runImport(options, path, ['importItems', `campaigns/${id}`], (upload, database, derive) =>
    importItems(ledgerOn(database, derive), id, upload, { ...choices, preview: options.preview }),
  );
}
