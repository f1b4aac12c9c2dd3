import { expect, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { configSettings } from '../../src/app/config/config-settings.js';
import { runOnrush } from '../support/servers/onrush.js';

test('--version prints the version of the package', async () => {
  expect(await runOnrush(['--version'])).toMatchObject({ code: 0, stdout: `${manifest.version}\n` });
});

test('--help lists the commands', async () => {
  const { code, stdout } = await runOnrush(['--help']);
  expect(code).toBe(0);
  for (const command of ['serve', 'audit', 'token']) expect(stdout).toMatch(new RegExp(`^ +${command} `, 'm'));
});

test('serve --help names every flag and its variable', async () => {
  const { code, stdout } = await runOnrush(['serve', '--help']);
  expect(code).toBe(0);
  for (const { flag, variable } of Object.values(configSettings)) {
    expect(stdout).toContain(flag);
    expect(stdout).toContain(variable);
  }
});

test.each([[[]], [['sell']], [['audit', '--colour']], [['token']]])(
  'onrush %j exits with 2 and points to the help',
  async (args) => {
    expect(await runOnrush(args)).toMatchObject({ code: 2, stdout: '', stderr: expect.stringContaining('--help') });
  },
);
