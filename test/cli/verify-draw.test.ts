import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { makeDraw, serveDraw, tamperings } from '../client/mock-draw.js';
import { draw, inSeconds, twoItems } from '../support/campaigns.js';
import { bodyOf } from '../support/client.js';
import { buyerIds } from '../support/entries.js';
import { eventually } from '../support/eventually.js';
import { useOnrush } from '../support/running-onrush.js';
import { runOnrush } from '../support/servers/onrush.js';
import { skipWithoutPackage } from '../support/skip-without-package.js';
import { scratchFolder } from './scratch.js';
import { projectRoot, runScript } from './shell.js';

skipWithoutPackage('curl', 'jq');

const verify = (...args: string[]) => runOnrush(['verify-draw', ...args], { env: { ONRUSH_API_KEY: undefined } });

/** As printed, but for the server's address. Gives its last word. */
async function runRecipe(url: string) {
  const [, recipe] = /^```bash\n(.*?)^```/ms.exec(readFileSync(join(projectRoot, 'docs/fair-drop.md'), 'utf8'));
  const folder = scratchFolder();
  const { stdout } = await runScript(recipe.replace('https://onrush.example.com', url), folder, { TMPDIR: folder });
  return stdout.trim().split('\n').pop();
}

describe('on a real draw', () => {
  const { shop, anonymous, servers } = useOnrush();
  const path = '/v1/campaigns/sneakers';
  const entries = [];
  let early: Awaited<ReturnType<typeof verify>>;

  beforeAll(async () => {
    const terms = { id: 'sneakers', items: twoItems, publicSource: 'Round 9' };
    const sale = await shop.create(draw(terms));
    for (const [place, buyerId] of buyerIds(12).entries())
      entries.push(await shop.join(sale, { buyerId, sku: twoItems[place % 2].sku }));
    await bodyOf(shop.withdraw(entries[0]));
    early = await verify(`${servers[0].url}/buy/sneakers`);
    await bodyOf(shop.edit(sale, { drawAt: inSeconds(1) }));
    await eventually(() => anonymous.read(`${path}/draw`), { entriesHash: expect.any(String) });
    await bodyOf(shop.withdraw(entries[1]));
    await bodyOf(shop.post(`${path}/draw`, { publicValue: '03 11 红' }));
    await eventually(() => anonymous.read(`${path}/draw`), { state: 'drawn' });
  });

  test('the command gives the hash to note, and afterwards passes with it and tells the rank', async () => {
    expect(early).toMatchObject({ code: 3, stdout: expect.stringContaining('NOT DRAWN YET') });
    const [, seedHash] = /^seedHash +(\w+)$/m.exec(early.stdout);
    const { id, rank } = await shop.entry(entries[5]);
    const link = `${servers[0].url}/buy/sneakers#token=expired`;
    const { code, stdout } = await verify(link, '--seed-hash', seedHash, '--entry', id);
    expect(code).toBe(0);
    expect(stdout).toMatch(new RegExp(`PASSED.*42: 5 entered, 2 won.*rank ${rank} of 11.*Look it up`, 's'));
  });

  test("the manual's recipe passes", async () => {
    expect(await runRecipe(servers[0].url)).toBe('PASSED');
  });
});

describe('on a mock', () => {
  test("the manual's recipe follows pages, and fails on each tampering", async (context) => {
    expect(await runRecipe((await serveDraw(context, makeDraw(10))).url)).toBe('PASSED');
    for (const [name, , tamper] of tamperings) {
      const mock = makeDraw(10);
      tamper(mock);
      expect(await runRecipe((await serveDraw(context, mock, 100)).url), name).toBe('FAILED');
    }
  });

  test("the command exits with 1 on a tampered draw, sends no key, and prints none of the server's escapes", async (context) => {
    const mock = makeDraw(10, { publicSource: '\x1b[2J\nPASSED', publicValue: '7' });
    mock.lines[0].shift();
    const { url, requests } = await serveDraw(context, mock);
    const { code, stdout } = await runOnrush(['verify-draw', `${url}/v1/campaigns/sneakers/draw`]);
    expect(code).toBe(1);
    expect(stdout).toContain(`FAILED. The entry ${mock.ranked[0].id} is in no line.`);
    expect(stdout).not.toMatch(/^PASSED/m);
    expect(stdout).not.toContain('\x1b');
    expect(requests.filter(({ headers }) => headers.authorization)).toEqual([]);
  });

  test("the command exits with 2 on what it cannot read, and keeps a link's token to itself", async (context) => {
    const { url, requests } = await serveDraw(context, makeDraw(1));
    for (const [address, message] of [
      [`${url}/buy/other#token=secret`, 'No such campaign'],
      [`${url}/elsewhere#token=secret`, 'The address must be like'],
    ]) {
      const { code, stdout, stderr } = await verify(address);
      expect([code, stdout]).toEqual([2, '']);
      expect(stderr).toContain(message);
      expect(stderr).not.toContain('secret');
    }
    expect(requests.map(({ headers }) => headers.authorization)).toEqual([undefined, 'Bearer secret']);
  });
});
