import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Item } from '../../../../src/client/browser.js';
import { count } from '../../../shared/figures.js';
import { type Text, t } from '../../../shared/language.js';
import { Money } from '../../../shared/money.js';
import { Countdown } from '../../countdown.js';
import { Icon } from '../../icon.js';
import { closedLabels, type PageState } from '../../page-state.js';
import { isOver } from '../../view.js';
import { nameOf, type Sale, totalOf } from './sale.js';
import type { Choice } from './use-choice.js';

export interface Banner {
  /** Stands beside the price. */
  tag: Text;
  /** With the icon, it takes the place of a missing picture. */
  slogan: Text;
  icon: Parameters<typeof Icon>[0]['name'];
}

function Picture({ page, banner }: { page: PageState<Sale>; banner: Banner }): JSX.Element {
  const [brokenUrl, setBrokenUrl] = useState<string | null>(null);
  const { imageUrl } = page.campaign;
  if (imageUrl && imageUrl !== brokenUrl)
    return <img class="picture" src={imageUrl} alt="" onError={() => setBrokenUrl(imageUrl)} />;
  if (isOver(page.status)) return <div class="banner" />;
  return (
    <div class="banner" aria-hidden="true">
      <Icon name={banner.icon} />
      {t(...banner.slogan)}
    </div>
  );
}

/** Of the option that is picked. If that has run out, it is of all options, as the sale itself may be far from over. */
function Stock({ sale, picked }: { sale: Sale; picked: Item | undefined }): JSX.Element {
  const items = picked?.available ? [picked] : sale.items;
  const [stock, available, held] = [totalOf(items, 'stock'), totalOf(items, 'available'), totalOf(items, 'held')];
  const percent = available === 0 ? 100 : Math.min(99, Math.ceil(((stock - available) * 100) / stock));
  return (
    <>
      <div class="stock">
        <progress max={100} value={percent} aria-label={t('Claimed', '已抢')} />
        <span>{t(`${percent}% claimed`, `已抢 ${percent}%`)}</span>
        <b>{t(`${count(available)} left`, `剩余 ${count(available)} 件`)}</b>
      </div>
      {picked?.available === 0 && available > 0 && (
        <p class="note">
          <bdi>{nameOf(picked)}</bdi>
          {picked.held > 0
            ? t(' is all reserved. Other options are in stock.', ' 已被抢订，其他规格还有货。')
            : t(' has sold out. Other options are in stock.', ' 已抢光，其他规格还有货。')}
        </p>
      )}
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
  page,
  choice,
  banner,
}: {
  page: PageState<Sale>;
  choice: Choice;
  banner: Banner;
}): JSX.Element {
  const { campaign: sale, status } = page;
  const { currency, startsAt, endsAt } = sale;
  const items = choice.item ? [choice.item] : sale.items;
  const cheapest = items.reduce((best, item) => (choice.priceOf(item) < choice.priceOf(best) ? item : best));
  const price = choice.priceOf(cheapest);
  const usualPrice = Math.max(cheapest.listPrice ?? 0, cheapest.price);
  const varies = items.some((item) => choice.priceOf(item) !== price);
  const isTimed = status === 'live' || status === 'scheduled';
  return (
    <>
      <Picture page={page} banner={banner} />
      <div class={`band ${status}`}>
        <div>
          <p class="price">
            {varies && t('from ', '')}
            <Money amount={price} currency={currency} />
            {varies && t('', ' 起')}
          </p>
          <p class="terms">
            <span class="tag">{t(...banner.tag)}</span>
            {usualPrice > price && (
              <s>
                <span class="unseen">{t('Usual price ', '原价 ')}</span>
                <Money amount={usualPrice} currency={currency} />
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
        {!isOver(status) && <Stock sale={sale} picked={choice.item} />}
      </div>
    </>
  );
}
