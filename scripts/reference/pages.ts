import { join } from 'node:path';
import { commands } from './commands.js';
import { errors } from './errors.js';
import { events } from './events.js';
import { limitsPage as limits } from './limits.js';
import { settings } from './settings.js';

export const referenceFolder = join(import.meta.dirname, '../../docs/reference');

/** The text of each page, by its file's name. */
export const referencePages: Record<string, string> = Object.fromEntries(
  Object.entries({ commands, errors, events, limits, settings }).map(([name, text]) => [
    `${name}.md`,
    `<!-- \`npm run reference\` writes this from scripts/reference/${name}.ts -->\n${text}`,
  ]),
);
