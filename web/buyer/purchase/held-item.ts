import type { ClaimInput, ShownCampaign } from '../../../src/client/browser.js';

/**
 * A waiting room's line stands still only when every item is held. A buyer who is let in for an item that is all held
 * waits on in the page. `gone` also stands for a campaign in which nobody waits, or whose line is served first.
 */
export function prospectOf(
  campaign: ShownCampaign | undefined,
  hasLine: boolean,
  claim: ClaimInput,
): 'free' | 'held' | 'gone' {
  // After a reload, the refusal can come before the campaign does.
  if (!campaign) return 'held';
  if (hasLine) return 'gone';
  const item = 'items' in campaign && campaign.items.find(({ sku }) => sku === claim.sku);
  const quantity = claim.quantity ?? 1;
  if (!item || !campaign.protection?.waitingRoom || item.available + item.held < quantity) return 'gone';
  return item.available >= quantity ? 'free' : 'held';
}
