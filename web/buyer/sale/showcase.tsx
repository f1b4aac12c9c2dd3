import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Item } from '../../../src/client/browser.js';
import { count, money } from '../../shared/figures.js';
import { t } from '../../shared/language.js';
import { Countdown } from '../countdown.js';
import { Icon } from '../icon.js';
import { Price } from '../price.js';
import { closedLabels, type Scene } from '../scene.js';
import type { Sale } from '../view.js';
import type { Choice } from './use-choice.js';

const kindOf = (sale: Sale): string =>
  sale.kind === 'group_buy' ? t(`Team of ${sale.teamSize}`, `${sale.teamSize} 人团`) : t('Flash sale', '限时秒杀');

function Picture({ sale, isOver }: { sale: Sale; isOver: boolean }): JSX.Element {
  const [brokenUrl, setBrokenUrl] = useState<string | null>(null);
  const { imageUrl } = sale;
  if (imageUrl && imageUrl !== brokenUrl)
    return <img class="picture" src={imageUrl} alt="" onError={() => setBrokenUrl(imageUrl)} />;
  if (isOver) return <div class="banner" />;
  return (
    <div class="banner" aria-hidden="true">
      <Icon name={sale.kind === 'group_buy' ? 'person' : 'bolt'} />
      {sale.kind === 'group_buy' ? t('Better together', '拼着买 更划算') : t('While stocks last', '限时限量 售完即止')}
    </div>
  );
}

function Stock({ items }: { items: Item[] }): JSX.Element {
  const total = (field: 'stock' | 'available' | 'held'): number => items.reduce((sum, item) => sum + item[field], 0);
  const [stock, available, held] = [total('stock'), total('available'), total('held')];
  const percent = available === 0 ? 100 : Math.min(99, Math.ceil(((stock - available) * 100) / stock));
  return (
    <>
      <div class="stock">
        <progress max={100} value={percent} aria-label={t('Claimed', '已抢')} />
        <span>{t(`${percent}% claimed`, `已抢 ${percent}%`)}</span>
        <b>{t(`${count(available)} left`, `剩余 ${count(available)} 件`)}</b>
      </div>
      {available === 0 && held > 0 && (
        <p class="note">
          {t(`${count(held)} not yet paid for, and may come back on sale.`, `还有 ${count(held)} 件未付款，仍有机会。`)}
        </p>
      )}
    </>
  );
}

/** The picture, the price with the countdown, the title and what is left. */
export function Showcase({
  scene: { campaign: sale, status },
  choice,
}: {
  scene: Scene<Sale>;
  choice: Choice;
}): JSX.Element {
  const { currency, startsAt, endsAt } = sale;
  const items = choice.item ? [choice.item] : sale.items;
  const cheapest = items.reduce((best, item) => (choice.priceOf(item) < choice.priceOf(best) ? item : best));
  const price = choice.priceOf(cheapest);
  const usualPrice = Math.max(cheapest.listPrice ?? 0, cheapest.price);
  const varies = items.some((item) => choice.priceOf(item) !== price);
  const isOver = status === 'ended' || status === 'voided';
  const isTimed = status === 'live' || status === 'scheduled';
  return (
    <>
      <Picture sale={sale} isOver={isOver} />
      <div class={`band ${status}`}>
        <div>
          <p>
            {varies && t('from ', '')}
            <Price amount={price} currency={currency} />
            {varies && t('', ' 起')}
          </p>
          <p class="terms">
            <span class="tag">{kindOf(sale)}</span>
            {usualPrice > price && (
              <s>
                <span class="unseen">{t('Usual price ', '原价 ')}</span>
                {money(usualPrice, currency)}
              </s>
            )}
          </p>
        </div>
        <p class="timing">
          {isTimed ? (
            <>
              <span>{status === 'live' ? t('Ends in', '距结束') : t('Starts in', '距开抢')}</span>
              <Countdown tiled to={status === 'live' ? endsAt : startsAt} />
            </>
          ) : (
            <strong>{t(...closedLabels[status])}</strong>
          )}
        </p>
      </div>
      <div class="headline">
        <h1>{sale.title}</h1>
        {!isOver && <Stock items={items} />}
      </div>
    </>
  );
}
