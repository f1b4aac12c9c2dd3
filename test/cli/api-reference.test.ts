import { expect, onTestFinished, test } from 'vitest';
import { launchChromium } from '../support/servers/chromium.js';
import { skipWithoutPackage } from '../support/skip-without-package.js';
import { scratchFolder, serveBy } from './scratch.js';
import { onrush } from './shell.js';

skipWithoutPackage('chromium');

test('/docs shows every operation, with no request to another server and no error', async () => {
  const { url } = await serveBy(`${onrush} serve`, scratchFolder());
  const browser = await launchChromium();
  onTestFinished(() => browser.close());

  const page = await browser.newPage();
  const faults = [];
  page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
  page.on('pageerror', (error) => faults.push(error.message));
  await page.route(
    ({ origin }) => origin !== url,
    (route) => {
      faults.push(`A request for ${route.request().url()}`);
      return route.abort();
    },
  );
  await page.goto(`${url}/docs`);

  const { paths } = await (await fetch(`${url}/openapi.json`)).json();
  const summaries = Object.values(paths).flatMap((methods) => Object.values(methods).map(({ summary }) => summary));
  const shown = page.locator('.opblock-summary-description');
  await shown.getByText('Claim units, a share or a seat').click();
  await page.getByText('Idempotency-Key').first().waitFor();
  expect((await shown.allTextContents()).sort()).toEqual(summaries.sort());
  expect(faults).toEqual([]);
});
