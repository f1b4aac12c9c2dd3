import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { runOnrush } from '../support/servers/onrush.js';

test('--version prints the version of the package', async () => {
  expect(await runOnrush(['--version'])).toMatchObject({ code: 0, stdout: `${manifest.version}\n` });
});

test('--help lists the commands', async () => {
  const { code, stdout } = await runOnrush(['--help']);
  expect(code).toBe(0);
  for (const command of ['serve', 'audit', 'token', 'verify-draw'])
    expect(stdout).toMatch(new RegExp(`^ +${command} `, 'm'));
});

test('serve --help and the manual name the same flags and variables', async () => {
  const { code, stdout } = await runOnrush(['serve', '--help']);
  const manual = readFileSync(new URL('../../docs/reference/settings.md', import.meta.url), 'utf8');
  const table = manual.match(/^\| `ONRUSH_.*?\|/gm).join();
  const namesIn = (text) => text.match(/--[a-z-]+|ONRUSH_\w+/g).sort();
  expect(code).toBe(0);
  expect(namesIn(stdout)).toEqual(namesIn(`${table} --help`));
});

test.each([[[]], [['sell']], [['audit', '--colour']], [['token']]])(
  'onrush %j exits with 2 and points to the help',
  async (args) => {
    expect(await runOnrush(args)).toMatchObject({ code: 2, stdout: '', stderr: expect.stringContaining('--help') });
  },
);
