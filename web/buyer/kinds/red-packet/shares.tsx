import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Order, PacketShares } from '../../../../src/client/browser.js';
import { limits } from '../../../../src/protocol/limits.js';
import { count } from '../../../shared/figures.js';
import { t } from '../../../shared/language.js';
import { Money } from '../../../shared/money.js';
import { Icon } from '../../icon.js';
import { jittered } from '../../jitter.js';
import type { PageState } from '../../page-state.js';
import { timeOfDay } from '../../times.js';
import type { CampaignOf } from '../kind.js';

export type Packet = CampaignOf<'red_packet'>;

export const BestLuck = (): JSX.Element => (
  <span class="best-luck">
    <Icon name="crown" />
    {t('Best luck', '手气最佳')}
  </span>
);

/** Reads the list again only while it can still change, and never at the moment when a crowd is told so. */
function useShares({ campaign, client, login }: PageState<Packet>, taken: number): PacketShares | undefined {
  const [list, setList] = useState<PacketShares>();
  const reads = useRef(0);
  const [failures, setFailures] = useState(0);
  const lacksBest = campaign.bestLuckOrderId !== null && !list?.bestLuck;
  const isBehind = (list?.first.length ?? 0) < Math.min(taken, limits.shownShares) || lacksBest;
  useEffect(() => {
    if (!isBehind || login !== 'valid') return;
    async function read(): Promise<void> {
      const answer = await client.listShares(campaign.id).catch(() => undefined);
      if (answer?.ok) setList(answer.data);
      else setFailures(failures + 1);
    }
    // A larger packet has more people looking at it.
    const gapMs = Math.min(2000, 100 + campaign.shares) * Math.min(8, 2 ** reads.current++);
    const timer = setTimeout(read, jittered(gapMs));
    return () => clearTimeout(timer);
  }, [isBehind, list, failures, login]);
  return list;
}

export function Shares({ page, own }: { page: PageState<Packet>; own: Order | undefined }): JSX.Element {
  const { shares, remainingShares, currency, split } = page.campaign;
  const taken = shares - remainingShares;
  const { first = [], bestLuck } = useShares(page, taken) ?? {};
  const rows = [...new Map([own, bestLuck, ...first].flatMap((share) => (share ? [[share.id, share]] : []))).values()];
  const tally = Math.max(taken, rows.length);
  return (
    <section class="card">
      <h2>{t(`${count(tally)} of ${count(shares)} opened`, `已领取 ${count(tally)}/${count(shares)} 个`)}</h2>
      <ul class="entries">
        {rows.map(({ id, amount, createdAt }) => (
          <li key={id}>
            <span class={id === own?.id ? 'seat paid' : 'seat'}>
              <Icon name="person" />
            </span>
            <p>
              {id === own?.id ? t('You', '我') : t('Someone', '一位用户')}
              <small>{timeOfDay(createdAt)}</small>
            </p>
            <p class="amount">
              <Money amount={amount} currency={currency} />
              {split === 'random' && id === bestLuck?.id && <BestLuck />}
            </p>
          </li>
        ))}
      </ul>
      {first.length === limits.shownShares && tally > rows.length && (
        <p class="note">
          {t(`And ${count(tally - rows.length)} more.`, `另有 ${count(tally - rows.length)} 人已领取`)}
        </p>
      )}
    </section>
  );
}
