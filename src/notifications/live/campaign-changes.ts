import { nextTurnOf, type ShownCampaign } from '../../protocol/campaigns.js';
import type { LiveMessage } from '../../protocol/live.js';

export const isAllTaken = (campaign: ShownCampaign): boolean =>
  'items' in campaign ? campaign.items.every(({ available }) => available === 0) : campaign.remainingShares === 0;

const counts = ['stock', 'unreleased', 'held', 'sold'] as const;

const waveOf = (campaign: ShownCampaign): string | undefined => ('wave' in campaign ? campaign.wave?.id : undefined);

/** The shortest message that brings a viewer from one view to the next. */
export function describeChange(before: ShownCampaign, after: ShownCampaign): LiveMessage | undefined {
  if (
    before.version !== after.version ||
    before.status !== after.status ||
    nextTurnOf(before) !== nextTurnOf(after) ||
    waveOf(before) !== waveOf(after)
  )
    return { type: 'campaign', campaign: after };
  const about = { type: 'stock', campaignId: after.id } as const;
  if (!('items' in after)) {
    const { remainingAmount, remainingShares, bestLuckOrderId } = after;
    const same = 'remainingShares' in before && before.remainingShares === remainingShares;
    return same ? undefined : { ...about, remainingAmount, remainingShares, bestLuckOrderId };
  }
  const earlier = 'items' in before ? before.items : [];
  const items = after.items
    .filter((item, place) => counts.some((count) => item[count] !== earlier[place]?.[count]))
    .map(({ sku, stock, unreleased, available, held, sold }) => ({ sku, stock, unreleased, available, held, sold }));
  return items.length === 0 ? undefined : { ...about, items };
}
