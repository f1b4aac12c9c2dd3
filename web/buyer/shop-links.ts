import type { Order, ShownCampaign } from '../../src/client/browser.js';
import { locale } from '../shared/language.js';

// The shop's address comes from the campaign alone. One in a link could lead a friend to a forged log-in page.
function shopLink({ id, checkoutUrl }: ShownCampaign, more: Record<string, string | undefined>): string | undefined {
  if (!checkoutUrl) return undefined;
  const url = new URL(checkoutUrl);
  for (const [name, value] of Object.entries({ campaignId: id, ...more, lang: locale() }))
    if (value) url.searchParams.set(name, value);
  return url.href;
}

export const checkoutLink = (campaign: ShownCampaign, { id }: Order): string | undefined =>
  shopLink(campaign, { orderId: id });

/** With no order to pay for, the shop logs the visitor in and sends them back with a token. */
export const logInLink = (campaign: ShownCampaign, teamId: string | undefined): string | undefined =>
  shopLink(campaign, { teamId });
