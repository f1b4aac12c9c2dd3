import type { JSX } from 'preact';
import type { ShownWave } from '../../../../src/client/browser.js';
import { count } from '../../../shared/figures.js';
import { t } from '../../../shared/language.js';
import { Money } from '../../../shared/money.js';
import { Icon } from '../../icon.js';
import { nameOf, type Sale } from './sale.js';
import { canBeHad, type Listing, priceIn } from './shelf.js';
import { absenceOf, limitsOf, onSaleAt } from './shelf-words.js';
import { Stepper } from './stepper.js';
import type { Choice } from './use-choice.js';
import { usePicture } from './use-picture.js';

interface Props {
  sale: Sale;
  item: Listing;
  choice: Choice;
  /** The buyer is looking at this wave. */
  viewed: ShownWave | undefined;
}

export function ItemCard({ sale, item, choice, viewed }: Props): JSX.Element {
  const { sku, imageUrl, available, listPrice, ownPrice } = item;
  const picture = usePicture(imageUrl);
  // With the price of another wave than its own, it is only there to be looked at.
  const ahead = item.wave === viewed ? undefined : viewed;
  const wave = ahead ?? item.wave;
  const price = ahead ? priceIn(ahead, sku, ownPrice) : item.price;
  const absence = ahead && item.more ? onSaleAt(ahead) : absenceOf(item);
  const limit = limitsOf(sale, wave, item).pop();
  const isPickable = !ahead && canBeHad(item, sale);
  const isPicked = isPickable && item === choice.item;
  return (
    <li class={`item${!ahead && available === 0 ? ' gone' : ''}`}>
      <label>
        <input
          type="radio"
          name="sku"
          checked={isPicked}
          disabled={!isPickable}
          onChange={() => choice.pick({ sku, quantity: 1 })}
        />
        <span class="photo">
          {picture ? <img loading="lazy" decoding="async" alt="" {...picture} /> : <Icon name="bolt" />}
          {wave?.membersOnly && <span class="tag">{t('Members', '会员专享')}</span>}
        </span>
        <bdi class="name">{nameOf(item)}</bdi>
        <Money amount={choice.priceOf({ price })} was={Math.max(listPrice ?? 0, ownPrice)} currency={sale.currency} />
        <small class={absence && 'absence'}>
          {absence ? t(...absence) : t(`${count(available)} left`, `剩余 ${count(available)} 件`)}
        </small>
        {limit && <small>{t(...limit)}</small>}
      </label>
      {isPicked && choice.mostQuantity > 1 && <Stepper choice={choice} />}
    </li>
  );
}
