import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Wave } from '../../../../../src/client/browser.js';
import { limits } from '../../../../../src/protocol/limits.js';
import { count } from '../../../../shared/figures.js';
import { t } from '../../../../shared/language.js';
import { Money } from '../../../../shared/money.js';
import { useRecentStats } from '../../../campaigns/live/recent-stats.js';
import { isOver } from '../../../campaigns/status.js';
import { dateAndTime } from '../../../time-zones.js';
import { Badge, Card } from '../../../ui/layout.js';
import { Table } from '../../../ui/table.js';
import { waveStates } from '../../../words/states.js';
import { nameOfWave } from '../../../words/waves.js';
import { limitedTo } from '../labels.js';
import type { Sale } from '../values.js';
import { InNoWave } from './in-no-wave.js';
import { AddWave, ChangeWave, DropWave } from './wave-actions.js';

const wavesAtFirst = 10;

function stateOf(wave: Wave, sale: Sale): keyof typeof waveStates {
  if (sale.status === 'draft') return 'later';
  if (wave.startsAt >= sale.endsAt || (sale.voidedAt && wave.startsAt > sale.voidedAt)) return 'cutOff';
  if (isOver(sale)) return 'over';
  if (wave.id === sale.wave?.id) return 'open';
  return sale.nextWave && wave.startsAt >= sale.nextWave.startsAt ? 'later' : 'over';
}

function termsOf({ items, audienceId, perBuyerLimit }: Wave): JSX.Element {
  const released = items?.reduce((units, { release }) => units + release, 0) ?? 0;
  const priced = items?.filter(({ price }) => price !== null).length ?? 0;
  const terms = [
    released > 0 && t(`Releases ${count(released)}`, `放量 ${count(released)} 件`),
    priced > 0 && t(`Own prices: ${count(priced)}`, `${count(priced)} 个场次价`),
    perBuyerLimit !== null && limitedTo(perBuyerLimit),
    audienceId !== null && t(`Only ${audienceId}`, `仅限 ${audienceId}`),
  ];
  return (
    <>
      {items ? t(`Items: ${count(items.length)}`, `${count(items.length)} 个商品`) : t('All items', '全部商品')}
      <small class="faint">{terms.filter(Boolean).join(' · ')}</small>
    </>
  );
}

/** A wave is as tall as its paid orders. The table has the figures, so this says nothing to a screen reader. */
function Timeline({ sale, now, paidIn }: { sale: Sale; now: number; paidIn(wave: Wave): number }): JSX.Element {
  const last = [sale.endsAt, sale.waves.at(-1)?.endsAt ?? ''].sort()[1] as string;
  const [from, to] = [Date.parse(sale.startsAt), Date.parse(last)];
  const share = (ms: number): string => `${(100 * ms) / (to - from)}%`;
  const most = Math.max(1, ...sale.waves.map(paidIn));
  return (
    <div aria-hidden="true">
      <div class="timeline">
        {sale.waves.map((wave, place) => (
          <i
            key={wave.id}
            class={waveStates[stateOf(wave, sale)][2]}
            title={nameOfWave(place)}
            style={{
              left: share(Date.parse(wave.startsAt) - from),
              width: share(Date.parse(wave.endsAt) - Date.parse(wave.startsAt)),
              height: `${30 + (70 * paidIn(wave)) / most}%`,
            }}
          />
        ))}
        {now > from && now < to && <b style={{ left: share(now - from) }} />}
      </div>
      <small class="timeline-ends faint">
        <span>{dateAndTime(from)}</span>
        <span>{dateAndTime(to)}</span>
      </small>
    </div>
  );
}

/** `ifNone` says when units are given out in a sale with no waves. */
export function WavesCard({ sale, ifNone }: { sale: Sale; ifNone: string }): JSX.Element {
  const { waves, status, currency } = sale;
  const stats = useRecentStats(sale.id, 5000).data;
  const [showsAll, showAll] = useState(false);
  const salesIn = (wave: Wave) => stats?.waves.find(({ id }) => id === wave.id);
  const present = waves.findIndex((wave) => stateOf(wave, sale) !== 'over');
  const first = Math.max(0, Math.min(present - 2, waves.length - wavesAtFirst));
  const rows = showsAll ? waves : waves.slice(first, first + wavesAtFirst);
  const hasSales = status !== 'draft' && stats !== undefined;

  const nameOf = (wave: Wave): JSX.Element => (
    <>
      {nameOfWave(waves.indexOf(wave))} {status !== 'draft' && <Badge of={waveStates} state={stateOf(wave, sale)} />}
      <small class="faint">{dateAndTime(wave.startsAt)} –</small>
      <small class="faint">{dateAndTime(wave.endsAt)}</small>
    </>
  );
  const actionsOf = (wave: Wave): JSX.Element | false =>
    stateOf(wave, sale) !== 'over' && (
      <>
        <ChangeWave sale={sale} wave={wave} />
        {stateOf(wave, sale) !== 'open' && <DropWave sale={sale} wave={wave} />}
      </>
    );
  return (
    <Card
      title={t('Waves', '场次')}
      about={waves.length === 0 && ifNone}
      actions={!isOver(sale) && waves.length < limits.waves && <AddWave sale={sale} />}
    >
      {status !== 'draft' && !isOver(sale) && <InNoWave sale={sale} />}
      {waves.length > 0 && (
        <>
          <Timeline sale={sale} now={Date.parse(stats?.serverTime ?? '')} paidIn={(wave) => salesIn(wave)?.paid ?? 0} />
          <Table<Wave>
            rows={rows}
            empty=""
            columns={[
              [t('Wave', '场次'), nameOf],
              [t('On sale', '内容'), termsOf],
              hasSales && [t('Won', '抢到'), (wave) => count(salesIn(wave)?.won ?? 0), 'number'],
              hasSales && [t('Paid', '已支付'), (wave) => count(salesIn(wave)?.paid ?? 0), 'number'],
              hasSales && [
                t('Revenue', '成交金额'),
                (wave) => <Money amount={salesIn(wave)?.revenue ?? 0} currency={currency} />,
                'number',
              ],
              !isOver(sale) && [t('Actions', '操作'), actionsOf, 'actions'],
            ]}
          />
        </>
      )}
      {rows.length < waves.length && (
        <button type="button" class="more" onClick={() => showAll(true)}>
          {t(`Show all ${waves.length} waves`, `显示全部 ${waves.length} 场`)}
        </button>
      )}
    </Card>
  );
}
