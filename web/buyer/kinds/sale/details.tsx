import type { JSX } from 'preact';
import { type Text, t } from '../../../shared/language.js';
import { dayAndTime, duration } from '../../times.js';
import type { Sale } from './sale.js';

export function Details({ sale, rule }: { sale: Sale; rule?: Text }): JSX.Element {
  const toPay = duration(sale.payWithinSeconds);
  const [from, to] = [dayAndTime(sale.startsAt), dayAndTime(sale.endsAt)];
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
          <li>{t(`On sale from ${from} to ${to}.`, `活动时间：${from} 至 ${to}。`)}</li>
          <li>
            {t(`Pay within ${toPay}, or your order goes back on sale.`, `下单后请在${toPay}内付款，超时自动取消。`)}
          </li>
          {rule && <li>{t(...rule)}</li>}
        </ul>
      </section>
    </>
  );
}
