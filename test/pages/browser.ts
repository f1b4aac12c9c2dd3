import axe from 'axe-core';
import type { Browser, BrowserContextOptions, Locator, Page } from 'playwright-core';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { launchChromium } from '../support/servers/chromium.js';
import { skipWithoutPackage } from '../support/skip-without-package.js';

export const phone = { viewport: { width: 375, height: 667 }, isMobile: true, hasTouch: true };

/** Chromium logs every refusal and every lost connection, and a page cannot keep it from that. */
const isNetworkNotice = (text: string) => /^(Failed to load resource|WebSocket connection to)/.test(text);

/**
 * Runs Chromium around the tests of a file. Each `newPage` is another visitor, whose window is closed after the test
 * unless it is `kept`. A test fails if a page throws, logs an error or breaks its content security policy,
 * unless the test takes that out of `faults`.
 */
export function useBrowser() {
  const faults: string[] = [];
  const passing: Page[] = [];
  let browser: Browser | undefined;

  if (skipWithoutPackage('chromium')) {
    beforeAll(async () => {
      browser = await launchChromium();
    });
    afterAll(() => browser?.close());
    afterEach(async () => {
      await Promise.all(passing.splice(0).map((page) => page.context().close()));
      expect(faults.splice(0)).toEqual([]);
    });
  }

  async function newPage({ kept, ...options }: BrowserContextOptions & { kept?: boolean } = {}): Promise<Page> {
    const context = await (browser as Browser).newContext({ locale: 'en-US', reducedMotion: 'reduce', ...options });
    context.setDefaultTimeout(90_000);
    context.on('weberror', (fault) => faults.push(String(fault.error().stack)));
    context.on('console', (message) => {
      if (message.type() === 'error' && !isNetworkNotice(message.text())) faults.push(message.text());
    });
    await context.addInitScript(() =>
      addEventListener('securitypolicyviolation', ({ violatedDirective, blockedURI }) =>
        console.error(`${violatedDirective} forbids ${blockedURI}`),
      ),
    );
    const page = await context.newPage();
    if (!kept) passing.push(page);
    return page;
  }

  return { newPage, faults };
}

export const button = (place: Page | Locator, name: string) => place.getByRole('button', { name, exact: true });

export const shows = (page: Page, text: string | RegExp) =>
  page.getByText(text).filter({ visible: true }).first().waitFor();

/** Nothing may be out of sight sideways, on the page or in a box that scrolls, and every target must take a finger. */
export async function expectFitForFingers(page: Page): Promise<void> {
  const misfits = await page.evaluate(() => {
    const place = [...document.querySelectorAll('dialog')].at(-1) ?? document.body;
    const isTarget = 'button, a, summary, select, textarea, input:not([type=checkbox]), label:has([type=checkbox])';
    return [place, ...place.querySelectorAll('*')].flatMap((element) => {
      const { left, right, width, height } = element.getBoundingClientRect();
      if (width === 0 || element.closest('thead, .unseen, .chart')) return [];
      const scrolls = getComputedStyle(element).overflowX === 'auto' && element.scrollWidth > element.clientWidth;
      const isInSentence = element.matches('p a:not(.button)');
      const misfit =
        ((left < 0 || right > document.documentElement.clientWidth + 0.5 || scrolls) && 'out of sight') ||
        (element.matches(isTarget) && !isInSentence && Math.min(width, height) < 43.9 && `${width} by ${height}`);
      return misfit ? [`${misfit}: ${element.outerHTML.slice(0, 120)}`] : [];
    });
  });
  expect(misfits, page.url()).toEqual([]);
}

/** Runs every rule of axe-core on the page as it stands, in light and in dark. Nothing may stick out sideways either. */
export async function expectAccessible(page: Page): Promise<void> {
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(axe.source);
  for (const colorScheme of ['dark', 'light'] as const) {
    await page.emulateMedia({ colorScheme });
    // To preload, axe would fetch the style sheets, which is no part of the page's own policy.
    const { violations } = await page.evaluate(() => window.axe.run({ preload: false, resultTypes: ['violations'] }));
    const found = violations.flatMap(({ id, nodes }) =>
      nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
    );
    expect(found, colorScheme).toEqual([]);
  }
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  expect(width).toBeLessThanOrEqual(page.viewportSize()?.width as number);
}
