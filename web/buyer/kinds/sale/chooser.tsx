import type { ComponentChildren, JSX } from 'preact';
import { count } from '../../../shared/figures.js';
import { t } from '../../../shared/language.js';
import { canBeHad, nameOf, type Sale } from './sale.js';
import type { Choice } from './use-choice.js';

interface Props {
  sale: Sale;
  choice: Choice;
  children: ComponentChildren;
}

export function Chooser({ sale, choice, children }: Props): JSX.Element {
  const { items, perBuyerLimit } = sale;
  const { item, quantity, mostQuantity, shortfall, total, isAsked, pick } = choice;
  const setQuantity = (wanted: number): void => pick({ quantity: Math.max(1, Math.floor(wanted) || 1) });
  return (
    <div class="card chooser">
      {(items.length > 1 || item?.title) && (
        <fieldset id="options" tabIndex={-1}>
          <legend>
            {t('Option', '规格')}
            {isAsked && total === undefined && (
              <span role="alert" class="fault">
                {item ? t('Please choose another', '请换个规格') : t('Please choose one', '请先选择规格')}
              </span>
            )}
          </legend>
          <div class="chips">
            {items.map((option) => (
              <label key={option.sku} class="chip">
                <input
                  type="radio"
                  name="sku"
                  checked={option === item}
                  disabled={!canBeHad(option, sale)}
                  onChange={() => pick({ sku: option.sku })}
                />
                <span>
                  {nameOf(option)}
                  {option.available === 0 && (
                    <small>{option.held > 0 ? t('All reserved', '已被抢订') : t('Sold out', '缺货')}</small>
                  )}
                </span>
              </label>
            ))}
          </div>
        </fieldset>
      )}
      <div class="row">
        <label for="quantity">
          {t('Quantity', '数量')}
          {perBuyerLimit !== null && (
            <small>{t(`Limit ${count(perBuyerLimit)} per person`, `每人限购 ${count(perBuyerLimit)} 件`)}</small>
          )}
        </label>
        <div class="stepper">
          <button
            type="button"
            aria-label={t('One fewer', '减少')}
            disabled={quantity <= 1}
            onClick={() => setQuantity(quantity - 1)}
          >
            −
          </button>
          <input
            id="quantity"
            inputMode="numeric"
            value={quantity}
            onInput={({ currentTarget: { value } }) => value && setQuantity(Number(value))}
            onBlur={() => pick({})}
          />
          <button
            type="button"
            aria-label={t('One more', '增加')}
            disabled={quantity >= mostQuantity}
            onClick={() => setQuantity(quantity + 1)}
          >
            +
          </button>
        </div>
      </div>
      {shortfall && <p class="warning">{t(...shortfall)}</p>}
      {children}
    </div>
  );
}
