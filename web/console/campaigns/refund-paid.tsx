import type { JSX } from 'preact';
import type { Campaign } from '../../../src/client/browser.js';
import { count, money } from '../../shared/figures.js';
import { type Text, t } from '../../shared/language.js';
import { onrush } from '../api.js';
import { Action } from '../ui/action.js';
import { useRecentStats } from './live/recent-stats.js';

export const refundsFallDue: Text = [
  'A refund is now due for each paid order. See the Refunds tab.',
  '每笔已支付订单都将生成待退款，详见“退款”页签。',
];

/** For a sale that was voided without its refunds. */
export function RefundPaid({ campaign: { id, title, currency } }: { campaign: Campaign }): JSX.Element | null {
  const stats = useRecentStats(id, 5000).data;
  if (!stats?.paid) return null;
  const [orders, sum] = [count(stats.paid), money(stats.revenue, currency)];
  return (
    <Action
      label={t('Refund paid orders', '退还已付款项')}
      title={t(`Refund every paid order of “${title}”?`, `为“${title}”的所有已支付订单退款？`)}
      style="danger"
      send={() => onrush.voidCampaign(id, { refundPaid: true })}
      outcome={() => t(...refundsFallDue)}
      already={() => t(...refundsFallDue)}
    >
      <p>
        {t(
          `Paid orders: ${orders}, for ${sum}. The shop is told to return each payment. This cannot be undone.`,
          `共 ${orders} 笔已支付订单，合计 ${sum}。商城将收到逐笔退款的通知。此操作无法撤销。`,
        )}
      </p>
    </Action>
  );
}
