import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { projectRoot } from '../cli/shell.js';

/** The paths of the Markdown files in these folders of the project. */
export const pagesIn = (...folders: string[]): string[] =>
  folders.flatMap((folder) =>
    readdirSync(join(projectRoot, folder))
      .filter((name) => name.endsWith('.md'))
      .map((name) => join(folder, name)),
  );

export const manualPages = pagesIn('docs', 'docs/reference');

export const textOf = (page: string): string => readFileSync(join(projectRoot, page), 'utf8');
