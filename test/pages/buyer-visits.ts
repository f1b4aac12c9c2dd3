import type { Page } from 'playwright-core';
import { buyerToken } from '../support/buyer-token.js';
import { useOnrush } from '../support/running-onrush.js';
import { button, phone, useBrowser } from './browser.js';

/** Only ever read from a link, and never opened. */
export const checkoutUrl = 'http://127.0.0.1/checkout?from=sale';

/** Onrush with its default rate limits, and visitors on phones. */
export function useBuyerPage(options = {}) {
  const onrush = useOnrush({ rateLimited: true, ...options });
  const { newPage, faults } = useBrowser();
  const newPhone = () => newPage(phone);
  const linkTo = ({ id }, fragment = {}) => `${onrush.servers[0].url}/buy/${id}#${new URLSearchParams(fragment)}`;
  const linkFor = (campaign, buyerId: string, fragment = {}) =>
    linkTo(campaign, { token: buyerToken(buyerId), ...fragment });

  async function visit(campaign, buyerId: string, fragment = {}): Promise<Page> {
    const page = await newPhone();
    await page.goto(linkFor(campaign, buyerId, fragment));
    return page;
  }

  const ordersOf = ({ id }) => onrush.shop.list('/v1/orders', { campaignId: id });
  return { ...onrush, faults, newPage, newPhone, linkTo, linkFor, visit, ordersOf };
}

export const tap = (page: Page, name: string) => button(page, name).tap();

export async function queryOfLink(page: Page, name: string) {
  const href = await page.getByRole('link', { name }).getAttribute('href');
  return Object.fromEntries(new URL(href as string).searchParams);
}

/** The paths of the calls that the page makes from here on. */
export function noteCalls(page: Page): string[] {
  const calls: string[] = [];
  page.on('request', (request) => request.url().includes('/v1/') && calls.push(new URL(request.url()).pathname));
  return calls;
}
