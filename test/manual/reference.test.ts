import { basename } from 'node:path';
import { expect, test } from 'vitest';
import { referencePages } from '../../scripts/reference/pages.js';
import { pagesIn, textOf } from './pages.js';

test.each(Object.keys(referencePages))('docs/reference/%s is up to date with the source', (name) => {
  expect(textOf(`docs/reference/${name}`), 'Run `npm run reference`').toBe(referencePages[name]);
});

test('docs/reference has only generated pages', () => {
  const names = pagesIn('docs/reference').map((page) => basename(page));
  expect(names.sort()).toEqual(Object.keys(referencePages).sort());
});
