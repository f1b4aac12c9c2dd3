import type { JSX } from 'preact';
import { t } from '../../../shared/language.js';
import type { Choice } from './use-choice.js';

export function Stepper({ choice: { quantity, mostQuantity, pick } }: { choice: Choice }): JSX.Element {
  const setQuantity = (wanted: number): void => pick({ quantity: Math.max(1, Math.floor(wanted) || 1) });
  return (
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
        aria-label={t('Quantity', '数量')}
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
  );
}
