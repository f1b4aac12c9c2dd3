import { expect, onTestFinished, test } from 'vitest';
import { buyerToken } from '../support/buyer-token.js';
import { flashSale } from '../support/campaigns.js';
import { newOperator, password } from '../support/operators.js';
import { useOnrush } from '../support/running-onrush.js';
import { launchFirefox } from '../support/servers/firefox.js';
import { skipWithoutPackage } from '../support/skip-without-package.js';

skipWithoutPackage('firefox-esr');
const { shop, servers } = useOnrush();

test('in Firefox, a buyer proves work and wins, and an operator finds the paid order', {
  timeout: 240_000,
}, async () => {
  const sale = await shop.create(flashSale({ perBuyerLimit: 2, protection: { captcha: 'pow' } }));
  const browser = await launchFirefox();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  page.setDefaultTimeout(90_000);
  const faults: unknown[] = [];
  page.on('pageerror', (fault) => faults.push(fault));
  const find = (path: string) => page.locator(`::-p-xpath(${path})`);
  const click = (label: string) => find(`//button[.="${label}"]`).click();

  await page.goto(`${servers[0].url}/buy/${sale.id}#token=${buyerToken('ann')}&lang=en`);
  await click('Buy now');
  await page.waitForSelector('.order h2:focus');
  await click('Buy more');
  await click('No');
  const orders = await shop.list('/v1/orders', { campaignId: sale.id });
  expect(orders).toMatchObject([{ buyerId: 'ann', state: 'held' }]);
  // Puppeteer's own waits miss a change of text alone.
  const headings = await page.evaluateHandle(() => {
    const seen = new Set();
    const note = () => seen.add(document.querySelector('.order h2').textContent);
    note();
    new MutationObserver(note).observe(document.body, { subtree: true, childList: true, characterData: true });
    return seen;
  });
  await shop.pay(orders[0]);
  await expect
    .poll(() => headings.evaluate((seen) => [...seen]))
    .toEqual(['It is reserved for you!', 'Paid. It is yours!']);

  const { name } = await newOperator(shop, 'viewer');
  await page.goto(`${servers[0].url}/console/#/orders`);
  await page.locator('[autocomplete=username]').fill(name);
  await page.locator('[type=password]').fill(password);
  await click('Log in');
  await find('//tr[contains(., "ann") and contains(., "CN¥99.00") and contains(., "Paid")]').wait();
  expect(faults).toEqual([]);
});
