import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Item } from '../../../../src/client/browser.js';
import { t } from '../../../shared/language.js';
import { useParams } from '../../address.js';

const itemsAtFirst = 50;

interface ItemSearch {
  found: Item[];
  /** The first of those found. */
  shown: Item[];
  searchBox: JSX.Element | false;
  showMore: JSX.Element | false;
}

/** With `param`, the address keeps the text under that name. */
export function useItemSearch(items: Item[], param?: string): ItemSearch {
  const [params, addressWith] = useParams();
  const [text, setText] = useState((param && params[param]) ?? '');
  function search(typed: string): void {
    setText(typed);
    if (param) history.replaceState(null, '', addressWith({ [param]: typed || undefined }));
  }
  const [most, setMost] = useState(itemsAtFirst);
  const part = text.trim().toLowerCase();
  const found = items.filter(({ sku, title }) => `${sku}\n${title ?? ''}`.toLowerCase().includes(part));
  const label = t('Find by name or SKU', '按名称或 SKU 查找');
  return {
    found,
    shown: found.slice(0, most),
    searchBox: (items.length > 1 || text !== '') && (
      <input
        type="search"
        class="item-search"
        value={text}
        aria-label={label}
        placeholder={label}
        onInput={({ currentTarget }) => search(currentTarget.value)}
      />
    ),
    showMore: most < found.length && (
      <button type="button" class="more" onClick={() => setMost(most * 2)}>
        {t('Show more', '加载更多')}
      </button>
    ),
  };
}
