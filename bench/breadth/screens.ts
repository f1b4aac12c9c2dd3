import { type Client, unwrap } from '../../src/client/node.js';
import { launchChromium } from '../../test/support/servers/chromium.js';
import { until } from '../until.js';
import { buyerOf, type History, idOf } from './history.js';
import type { Probe } from './probe.js';

/** Each screen of the console, from a load of the page until nothing on it is loading. The caller closes them. */
export async function openScreens(
  url: string,
  client: Client,
  { saleFrom }: History,
): Promise<{ probes: Probe[]; close(): Promise<void> }> {
  const { link } = unwrap(await client.inviteOperator({ name: 'owner', role: 'owner' }));
  const browser = await launchChromium();
  const page = await browser.newPage({ baseURL: url });
  await page.request.post('/v1/links/accept', {
    data: { token: link.path.split('#')[1], password: 'correct horse battery' },
    headers: { 'x-onrush-csrf': '1' },
    failOnStatusCode: true,
  });
  const tabs = (id: string, names: string): string[] => names.split(' ').map((tab) => `campaigns/${id}/${tab}`);
  const screens = [
    ...' campaigns report orders teams payments refunds blocks notifications activity'.split(' '),
    ...tabs('sale', ' orders refunds'),
    ...tabs('event', ' settings'),
    ...tabs('list', ' entries'),
    ...tabs('draw', ' entries line'),
    'new/flash_sale/event',
    `orders/${idOf('order', saleFrom + 1)}`,
    ...['buyers', 'search'].map((screen) => `${screen}/${buyerOf(saleFrom + 1)}`),
  ];
  const shown = page.locator('main:has(h1):not(:has(.loading))');
  const probes = screens.map((screen) => ({
    title: `Console: #/${screen.replace(/\w{24}|buyer-\d+/, '{id}')}`,
    turns: 2,
    async run() {
      await page.goto('about:blank');
      await page.goto(`/console/#/${screen}`, { waitUntil: 'commit' });
      await until(`#/${screen} was shown`, async () => (await shown.count()) > 0);
      const [failure] = await page.locator('[role=alert].bad').allTextContents();
      if (failure) throw new Error(`#/${screen} says: ${failure}`);
    },
  }));
  return { probes, close: () => browser.close() };
}
