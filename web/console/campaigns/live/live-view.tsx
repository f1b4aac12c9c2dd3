import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import type { Campaign, CampaignStats } from '../../../../src/client/browser.js';
import { clock, count, money } from '../../../shared/figures.js';
import { t } from '../../../shared/language.js';
import { onrush, useRead } from '../../api.js';
import { kindOf } from '../../kinds/kinds.js';
import { Figure } from '../../ui/layout.js';
import { Loaded } from '../../ui/loaded.js';
import { ClaimsCard } from './claims-card.js';
import { claimsPerSecond, recentSeconds } from './curves.js';
import { WaitingRoom } from './waiting-room.js';

function Countdown({ campaign, now }: { campaign: Campaign; now: number }): JSX.Element | null {
  if (campaign.status === 'ended' || campaign.status === 'voided') return null;
  const isAhead = now < Date.parse(campaign.startsAt);
  const moment = isAhead ? campaign.startsAt : campaign.endsAt;
  const seconds = (Date.parse(moment) - now) / 1000;
  const days = count(Math.floor(seconds / 86_400));
  const name = isAhead ? t('Until the start', '距开始') : t('Until the end', '距结束');
  return <Figure name={name} value={seconds < 172_800 ? clock(seconds) : t(`${days} days`, `${days} 天`)} />;
}

function Figures({ campaign, stats }: { campaign: Campaign; stats: CampaignStats }): JSX.Element {
  const { won, paid, revenue } = stats;
  const { words } = kindOf(campaign.kind);
  const claims = count(Object.values(stats.claims).reduce((sum, one) => sum + one, 0));
  return (
    <div class="figures">
      <Figure
        name={t('Claims a second', '每秒请求')}
        value={count(claimsPerSecond(stats))}
        note={t(`${claims} in all`, `累计 ${claims} 次`)}
      />
      <Figure name={t(...words.won)} value={count(won)} />
      <Figure
        name={t(...words.paidRate)}
        value={won > 0 ? `${count((100 * paid) / won)}%` : '—'}
        note={t(`${count(paid)} of ${count(won)}`, `${count(paid)} / ${count(won)}`)}
      />
      <Figure name={t(...words.revenue)} value={money(revenue, campaign.currency)} />
      <Countdown campaign={campaign} now={Date.parse(stats.serverTime)} />
    </div>
  );
}

/** It asks once a second, so its work is the same however great the rush. */
export function LiveView({ campaign }: { campaign: Campaign }): JSX.Element {
  const { LiveCard } = kindOf(campaign.kind);
  const serverAheadMs = useRef(0);
  async function readRecent() {
    const from = new Date(Date.now() + serverAheadMs.current - recentSeconds * 1000).toISOString();
    const answer = await onrush.getCampaignStats(campaign.id, { from });
    if (answer.ok) serverAheadMs.current = Date.parse(answer.data.serverTime) - Date.now();
    return answer;
  }
  const recent = useRead(['stats', campaign.id], readRecent, 1000);
  return (
    <>
      <Loaded read={recent}>
        {(stats) => (
          <>
            <Figures campaign={campaign} stats={stats} />
            <ClaimsCard campaign={campaign} recent={stats} />
            <WaitingRoom campaign={campaign} room={stats.waitingRoom} />
          </>
        )}
      </Loaded>
      <LiveCard campaign={campaign} />
    </>
  );
}
