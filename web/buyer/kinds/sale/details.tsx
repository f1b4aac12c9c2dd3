import type { JSX } from 'preact';
import { locale, type Text, t } from '../../../shared/language.js';
import type { Sale } from './sale.js';

/** In the largest unit that it is a whole number of. */
export function duration(seconds: number): string {
  const units = [
    ['hour', 3600],
    ['minute', 60],
    ['second', 1],
  ] as const;
  const [unit, size] = units.find(([, size]) => seconds % size === 0) as (typeof units)[number];
  return (seconds / size).toLocaleString(locale(), { style: 'unit', unit, unitDisplay: 'long' });
}

export function Details({ sale, rule }: { sale: Sale; rule?: Text }): JSX.Element {
  const toPay = duration(sale.payWithinSeconds);
  const format = new Intl.DateTimeFormat(locale(), { dateStyle: 'medium', timeStyle: 'short' });
  const period = format.formatRange(new Date(sale.startsAt), new Date(sale.endsAt));
  return (
    <>
      {sale.description && (
        <section class="card">
          <h2>{t('Details', '商品详情')}</h2>
          <p class="description">{sale.description}</p>
        </section>
      )}
      <section class="card">
        <h2>{t('How it works', '活动规则')}</h2>
        <ul class="rules">
          <li>{t(`On sale ${period}.`, `活动时间：${period}。`)}</li>
          <li>
            {t(`Pay within ${toPay}, or your order goes back on sale.`, `下单后请在${toPay}内付款，超时自动取消。`)}
          </li>
          {rule && <li>{t(...rule)}</li>}
        </ul>
      </section>
    </>
  );
}
