import type { JSX } from 'preact';
import { locale, t } from '../../shared/language.js';
import type { Sale } from '../view.js';

/** In the largest unit that it is a whole number of. */
function duration(seconds: number): string {
  const units = [
    ['hour', 3600],
    ['minute', 60],
    ['second', 1],
  ] as const;
  const [unit, size] = units.find(([, size]) => seconds % size === 0) as (typeof units)[number];
  return (seconds / size).toLocaleString(locale(), { style: 'unit', unit, unitDisplay: 'long' });
}

export function Details({ sale }: { sale: Sale }): JSX.Element {
  const toPay = duration(sale.payWithinSeconds);
  const toForm = sale.kind === 'group_buy' && duration(sale.formWithinSeconds);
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
          {sale.kind === 'group_buy' && (
            <li>
              {t(
                `A team needs ${sale.teamSize} people to pay within ${toForm}. If it falls short, everyone is refunded.`,
                `开团后${toForm}内满 ${sale.teamSize} 人付款即成团，未成团全额退款。`,
              )}
            </li>
          )}
        </ul>
      </section>
    </>
  );
}
