import type { JSX } from 'preact';
import { count } from '../../../shared/figures.js';
import { type Text, t } from '../../../shared/language.js';
import { Money } from '../../../shared/money.js';
import { Countdown } from '../../countdown.js';
import { Icon } from '../../icon.js';
import { closedLabels, opensAt, type PageState } from '../../page-state.js';
import { isOver } from '../../view.js';
import { isCatalogue, isFree, nameOf, type Sale, totalOf } from './sale.js';
import { canBeHad, inFocus, type Listing, moreOf } from './shelf.js';
import { moreAt } from './shelf-words.js';
import type { Choice } from './use-choice.js';
import { usePicture } from './use-picture.js';

export type Timing = [label: Text, moment?: string];

export interface Banner {
  /** Stands beside the price. */
  tag: Text;
  /** With the icon, it takes the place of a missing picture. */
  slogan: Text;
  icon: Parameters<typeof Icon>[0]['name'];
  /** In place of the sale's own countdown: what it counts down to, or with no moment, how things stand. */
  timing?: Timing | undefined;
  /** In place of what is left. */
  supply?: JSX.Element;
}

function Picture({ page, banner }: { page: PageState<Sale>; banner: Banner }): JSX.Element {
  const { items } = page.campaign;
  const picture = usePicture(page.campaign.imageUrl ?? (items.length === 1 ? items[0]?.imageUrl : null));
  if (picture) return <img class="picture" alt="" {...picture} />;
  if (isOver(page.status)) return <div class="banner" />;
  return (
    <div class="banner" aria-hidden="true">
      <Icon name={banner.icon} />
      {t(...banner.slogan)}
    </div>
  );
}

/** Of the option that is picked. If that has run out, it is of all options, as the sale itself may be far from over. */
function Stock({
  page,
  shelf,
  picked,
}: {
  page: PageState;
  shelf: Listing[];
  picked: Listing | undefined;
}): JSX.Element {
  const items = picked?.available ? [picked] : inFocus(shelf, page.timetable);
  const [available, held] = [totalOf(items, 'available'), totalOf(items, 'held')];
  // Units that are kept back for later waves are neither claimed nor left.
  const stock = available + held + totalOf(items, 'sold');
  const more = available === 0 && moreOf(shelf, page.timetable);
  const percent = available === 0 ? 100 : Math.min(99, Math.ceil(((stock - available) * 100) / stock));
  return (
    <>
      <div class="stock">
        <progress max={100} value={percent} aria-label={t('Claimed', '已抢')} />
        <span>{t(`${percent}% claimed`, `已抢 ${percent}%`)}</span>
        <b>{t(`${count(available)} left`, `剩余 ${count(available)} 件`)}</b>
      </div>
      {more && <p class="more">{t(...moreAt(more))}</p>}
      {picked?.when === 'now' && picked.available === 0 && available > 0 && (
        <p class="note">
          <bdi>{nameOf(picked)}</bdi>
          {picked.held > 0
            ? t(' is all reserved. Other options are in stock.', ' 已被抢订，其他规格还有货。')
            : t(' has sold out. Other options are in stock.', ' 已抢光，其他规格还有货。')}
        </p>
      )}
      {available === 0 && held > 0 && (
        <p class="note">
          {page.line
            ? t(
                `${count(held)} not yet paid for. What comes back goes to the waiting list.`,
                `还有 ${count(held)} 件未付款，释放后按候补顺序分配。`,
              )
            : t(
                `${count(held)} not yet paid for, and may come back on sale.`,
                `还有 ${count(held)} 件未付款，仍有机会。`,
              )}
        </p>
      )}
    </>
  );
}

function timingOf(page: PageState): Timing {
  const { campaign, status, timetable } = page;
  const { started, present } = timetable;
  if (status === 'scheduled')
    return [started.length > 0 ? ['Next wave in', '距下一场'] : ['Starts in', '距开抢'], opensAt(page)];
  if (status !== 'live') return [closedLabels[status]];
  return present && Date.parse(present.endsAt) <= Date.parse(campaign.endsAt)
    ? [['Wave ends in', '距本场结束'], present.endsAt]
    : [['Ends in', '距结束'], campaign.endsAt];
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
  const { campaign: sale, status, timetable } = page;
  const { currency } = sale;
  // In a catalogue each item has its own figures, and these are of the whole sale.
  const picked = isCatalogue(sale) ? undefined : choice.item;
  const onSale = inFocus(choice.shelf, timetable);
  const left = onSale.filter((item) => canBeHad(item, sale));
  const items = picked ? [picked] : left.length > 0 ? left : onSale;
  const cheapest = items.reduce((best, item) => (choice.priceOf(item) < choice.priceOf(best) ? item : best));
  const price = choice.priceOf(cheapest);
  const usualPrice = Math.max(cheapest.listPrice ?? 0, cheapest.ownPrice);
  const varies = items.some((item) => choice.priceOf(item) !== price);
  const [label, moment] = banner.timing ?? timingOf(page);
  return (
    <>
      <Picture page={page} banner={banner} />
      <div class={`band ${status}`}>
        <div>
          <p class="price">
            {varies && t('from ', '')}
            {isFree(sale) ? <b>{t('Free', '免费')}</b> : <Money amount={price} currency={currency} />}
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
          {moment ? (
            <>
              <span>{t(...label)}</span>
              <Countdown tiled to={moment} />
            </>
          ) : (
            <strong>{t(...label)}</strong>
          )}
        </p>
      </div>
      <div class="headline">
        <h1>{sale.title}</h1>
        {!isOver(status) && (banner.supply ?? <Stock page={page} shelf={choice.shelf} picked={picked} />)}
      </div>
    </>
  );
}
