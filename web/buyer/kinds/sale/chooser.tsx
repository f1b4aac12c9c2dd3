import type { ComponentChildren, JSX } from 'preact';
import { money } from '../../../shared/figures.js';
import { t } from '../../../shared/language.js';
import { nameOf, type Sale } from './sale.js';
import { canBeHad } from './shelf.js';
import { absenceOf, limitsOf } from './shelf-words.js';
import { Stepper } from './stepper.js';
import type { Choice } from './use-choice.js';

interface Props {
  sale: Sale;
  choice: Choice;
  children: ComponentChildren;
}

export const PleaseChoose = ({ choice: { isAsked, total, item } }: { choice: Choice }): JSX.Element | null =>
  isAsked && total === undefined ? (
    <span role="alert" class="fault">
      {item ? t('Please choose another', '请换个规格') : t('Please choose one', '请先选择规格')}
    </span>
  ) : null;

/** For a few sizes or colours of one product. */
export function Chooser({ sale, choice, children }: Props): JSX.Element {
  const { shelf, item, wave, shortfall, priceOf, pick } = choice;
  const pricesDiffer = new Set(shelf.map(priceOf)).size > 1;
  return (
    <div class="card chooser">
      {(shelf.length > 1 || item?.title) && (
        <fieldset id="options" tabIndex={-1}>
          <legend>
            {t('Option', '规格')}
            <PleaseChoose choice={choice} />
          </legend>
          <div class="chips">
            {shelf.map((option) => {
              const absence = absenceOf(option);
              return (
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
                    {pricesDiffer && canBeHad(option, sale) && <small>{money(priceOf(option), sale.currency)}</small>}
                    {absence && <small>{t(...absence)}</small>}
                  </span>
                </label>
              );
            })}
          </div>
        </fieldset>
      )}
      <div class="row">
        <label for="quantity">
          {t('Quantity', '数量')}
          {limitsOf(sale, wave, item).map((limit) => (
            <small>{t(...limit)}</small>
          ))}
        </label>
        <Stepper choice={choice} />
      </div>
      {shortfall && <p class="warning">{t(...shortfall)}</p>}
      {children}
    </div>
  );
}
