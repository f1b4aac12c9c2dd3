import type { JSX } from 'preact';
import type { Refund } from '../../src/client/browser.js';
import { money, moneyParts } from './figures.js';
import { type Text, t } from './language.js';

const refundStates: Record<Refund['state'], Text> = {
  due: ['to be returned', '待退回'],
  completed: ['returned', '已退回'],
};

interface Props {
  /** What is really paid, after any discount. */
  amount: number;
  currency: string;
  /** The price that it replaces, which is shown only if it is higher. */
  was?: number | null;
  /** Of the refund that gives this money back. */
  refund?: Refund['state'] | null;
}

/** The whole units are a `<b>`, which a page may set large. */
export function Money({ amount, currency, was, refund }: Props): JSX.Element {
  const parts = moneyParts(amount, currency);
  const first = parts.findIndex(({ type }) => type === 'integer');
  const end = parts.map(({ type }) => type).lastIndexOf('integer') + 1;
  const text = (from: number, to?: number): string[] => parts.slice(from, to).map(({ value }) => value);
  return (
    <span class="money">
      <span>
        {text(0, first)}
        <b>{text(first, end)}</b>
        {text(end)}
      </span>
      {was != null && was > amount && (
        <>
          {' '}
          <s>
            <span class="unseen">{t('was ', '原价 ')}</span>
            {money(was, currency)}
          </s>
        </>
      )}
      {refund && (
        <>
          {' '}
          <small class={refund}>{t(...refundStates[refund])}</small>
        </>
      )}
    </span>
  );
}
