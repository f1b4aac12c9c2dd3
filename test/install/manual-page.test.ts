import { tmpdir } from 'node:os';
import { expect, test } from 'vitest';
import { runPage } from './manual-page.js';

const block = (language, text) => `\`\`\`${language}\n${text}\n\`\`\`\n\n`;
const example = (script, shown) => block('sh', script) + block('json', shown);
const run = (markdown) => runPage(markdown, tmpdir(), '1234');

test('a page passes if the last command of each block prints what the page shows', async () => {
  const page = [
    block('console', 'false'),
    block('sh', 'PORT=$(echo 7800)'),
    'A request, and no answer:\n\n',
    block('json', '{ "other": 1 }'),
    example(
      'echo {}\necho "{ \\"id\\": 7, \\"port\\": $(echo $PORT), \\"list\\": [1, 2], \\"more\\": 1 }" | cat',
      '{ "id": "…", "port": 1234, "list": [1] }',
    ),
  ];
  expect(await run(page.join(''))).toBe(2);
});

test.each([
  ['a command fails', block('sh', 'false\ntrue')],
  ['a block ends the shell', block('sh', 'exit 0')],
  ['a refusal is not shown', block('sh', `echo '{"status":409}'`)],
  ['a value differs', example(`echo '{"a":1}'`, '{ "a": 2 }')],
  ['a field is missing', example('echo {}', '{ "a": "…" }')],
  ['a list is not empty', example('echo [1]', '[]')],
  ['only an earlier command prints the answer', example('echo 1\ntrue', '1')],
])('a page fails if %s', (_, page) => expect(run(page)).rejects.toThrow());
