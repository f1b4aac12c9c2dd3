import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Item } from '../../../../src/client/browser.js';
import { count, money } from '../../../shared/figures.js';
import { type Text, t } from '../../../shared/language.js';
import { Countdown } from '../../countdown.js';
import { Icon } from '../../icon.js';
import { closedLabels, type PageState } from '../../page-state.js';
import { Price } from '../../price.js';
import type { Sale } from './sale.js';
import type { Choice } from './use-choice.js';

export interface Banner {
  /** Stands beside the price. */
  tag: Text;
  /** With the icon, it takes the place of a missing picture. */
  slogan: Text;
  icon: Parameters<typeof Icon>[0]['name'];
}

function Picture({ sale, banner, isOver }: { sale: Sale; banner: Banner; isOver: boolean }): JSX.Element {
  const [brokenUrl, setBrokenUrl] = useState<string | null>(null);
  const { imageUrl } = sale;
  if (imageUrl && imageUrl !== brokenUrl)
    return <img class="picture" src={imageUrl} alt="" onError={() => setBrokenUrl(imageUrl)} />;
  if (isOver) return <div class="banner" />;
  return (
    <div class="banner" aria-hidden="true">
      <Icon name={banner.icon} />
      {t(...banner.slogan)}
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
export function ProductSummary({
  page: { campaign: sale, status },
  choice,
  banner,
}: {
  page: PageState<Sale>;
  choice: Choice;
  banner: Banner;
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
      <Picture sale={sale} banner={banner} isOver={isOver} />
      <div class={`band ${status}`}>
        <div>
          <p>
            {varies && t('from ', '')}
            <Price amount={price} currency={currency} />
            {varies && t('', ' 起')}
          </p>
          <p class="terms">
            <span class="tag">{t(...banner.tag)}</span>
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
