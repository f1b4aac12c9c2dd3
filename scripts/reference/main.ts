// Writes docs/reference/ from the source's own tables and schemas.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { referenceFolder, referencePages } from './pages.js';

for (const [name, text] of Object.entries(referencePages)) writeFileSync(join(referenceFolder, name), text);
