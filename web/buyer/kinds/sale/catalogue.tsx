import './catalogue.css';
import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { ShownWave } from '../../../../src/client/browser.js';
import { count } from '../../../shared/figures.js';
import { t } from '../../../shared/language.js';
import type { PageState } from '../../page-state.js';
import { PleaseChoose } from './chooser.js';
import { ItemCard } from './item-card.js';
import { nameOf, type Sale } from './sale.js';
import { type Listing, sells } from './shelf.js';
import type { Choice } from './use-choice.js';
import { WaveList } from './wave-list.js';

/** Only so many are drawn at first, so the size of the sale costs a phone nothing. */
const pageSize = 24;

const folded = (text: string): string => text.normalize('NFKC').toLowerCase();

/** What is on sale now, then what is to come by its time, then what has gone. */
function rankOf({ when, available, more }: Listing): number {
  if (when === 'now' && available > 0) return 0;
  return more ? Date.parse(more.startsAt) : Number.MAX_SAFE_INTEGER - (when === 'over' ? 0 : 1);
}

/** Gives places on the shelf. */
function arrange(shelf: Listing[], search: string, viewed: ShownWave | undefined): number[] {
  const words = folded(search).split(/\s+/).filter(Boolean);
  const matches = (item: Listing): boolean =>
    words.every((word) => folded(`${nameOf(item)} ${item.sku}`).includes(word));
  return shelf
    .flatMap((item, place) =>
      (!viewed || sells(viewed, item.sku)) && matches(item) ? { place, rank: rankOf(item) } : [],
    )
    .sort((one, other) => one.rank - other.rank)
    .map(({ place }) => place);
}

/** For a sale of many products. */
export function Catalogue({ page, choice }: { page: PageState<Sale>; choice: Choice }): JSX.Element {
  const { campaign: sale, timetable } = page;
  const { shelf, team } = choice;
  const [search, setSearch] = useState('');
  const [viewedId, setViewedId] = useState<string>();
  const [most, setMost] = useState(pageSize);
  const viewed = [timetable.present, ...timetable.later].find((wave) => wave && wave.id === viewedId);
  // Not after a change of stock, or items would jump about under a thumb.
  const places = useMemo(() => arrange(shelf, search, viewed), [timetable, team?.id, search, viewed]);
  const found = count(places.length);
  const view = (wave: ShownWave): void => {
    setViewedId(wave === viewed ? undefined : wave.id);
    setMost(pageSize);
  };
  return (
    <>
      <WaveList timetable={timetable} viewed={viewed} onView={view} />
      <fieldset id="options" class="catalogue" tabIndex={-1}>
        <legend class="unseen">{t('Items', '商品')}</legend>
        <div class="row">
          <input
            type="search"
            aria-label={t('Search the items', '搜索商品')}
            placeholder={t('Search', '搜索商品')}
            value={search}
            onInput={({ currentTarget }) => {
              setSearch(currentTarget.value);
              setMost(pageSize);
            }}
          />
          <small role="status">{t(places.length === 1 ? '1 item' : `${found} items`, `共 ${found} 件商品`)}</small>
        </div>
        <PleaseChoose choice={choice} />
        <ul>
          {places.slice(0, most).map((place) => {
            const item = shelf[place] as Listing;
            return <ItemCard key={item.sku} sale={sale} item={item} choice={choice} viewed={viewed} />;
          })}
        </ul>
        {places.length === 0 && <p class="note">{t('Nothing matches.', '没有找到相关商品。')}</p>}
        {places.length > most && (
          <button type="button" class="button plain" onClick={() => setMost(most + 2 * pageSize)}>
            {t('Show more', '查看更多')}
          </button>
        )}
      </fieldset>
    </>
  );
}
