import type { JSX } from 'preact';
import type { Campaign } from '../../../src/client/browser.js';
import { t } from '../../shared/language.js';
import { useKindOf } from '../kinds/kind-table.js';
import { useClaimsAreOff } from '../system/claims-switch.js';
import { dateAndTime } from '../time-zones.js';
import { Badge } from '../ui/layout.js';
import { campaignStatuses, type States } from '../words/states.js';

/** The API calls a campaign live even while the settings keep every buyer out. */
type Status = Campaign['status'] | 'off';

const statuses: States<Status> = { ...campaignStatuses, off: ['Claims off', '总开关已关', 'bad'] };

const statusOf = ({ status }: Campaign, claimsAreOff: boolean): Status =>
  status === 'live' && claimsAreOff ? 'off' : status;

export const StatusBadge = ({ campaign }: { campaign: Campaign }): JSX.Element => (
  <Badge of={statuses} state={statusOf(campaign, useClaimsAreOff())} />
);

export const isOver = ({ status }: Campaign): boolean => status === 'ended' || status === 'voided';

/** A campaign may be paused before its start. */
export const hasBegun = ({ status, startsAt }: Campaign): boolean =>
  status === 'paused' ? Date.parse(startsAt) <= Date.now() : status !== 'scheduled' && status !== 'draft';

/** Gives a function that says whether buyers can claim in a campaign, or else from when. */
export function useOpening(): (campaign: Campaign) => string {
  const claimsAreOff = useClaimsAreOff();
  const kindOf = useKindOf();
  return (campaign) => {
    const waves = 'waves' in campaign && campaign.waves.length > 0 ? campaign : undefined;
    const start = dateAndTime(waves?.nextWave?.startsAt ?? campaign.startsAt);
    const later = t(`Buyers can claim from ${start}.`, `买家可从 ${start} 起参与。`);
    const betweenWaves = waves?.nextWave
      ? later
      : t('No wave is left, so nobody can claim.', '已没有后续场次，买家无法参与。');
    const sentences: Record<Status, string> = {
      draft: t('Buyers cannot see it until you publish it.', '发布前买家看不到此活动。'),
      live: waves && !waves.wave ? betweenWaves : t('Buyers can claim now.', '买家现在即可参与。'),
      off: t('Nobody can claim until the settings let buyers in again.', '在设置中恢复抢购前，买家无法参与。'),
      scheduled: later,
      paused: t('Nobody can claim until you resume.', '活动已暂停，恢复前买家无法参与。'),
      ended: t('The campaign has ended, and stays closed.', '活动已结束，不会因此重新开放。'),
      voided: t('The campaign is voided.', '活动已作废。'),
      ...kindOf(campaign.kind).openingOf?.(campaign),
    };
    return sentences[statusOf(campaign, claimsAreOff)];
  };
}
