import type { JSX } from 'preact';
import type { Payment, Refund } from '../../../src/client/browser.js';
import { money } from '../../shared/figures.js';
import { t } from '../../shared/language.js';
import { onrush } from '../api.js';
import { dateAndTime, timeZone } from '../time-zones.js';
import { useFilter } from '../ui/filter.js';
import { Badge, Card, Page } from '../ui/layout.js';
import { BuyerLink, ExportLink, IdLink } from '../ui/links.js';
import { type Column, List } from '../ui/table.js';
import { paymentOutcomes, refundReasons, refundStates } from '../words/states.js';
import { RecordMoney } from './order-actions.js';

export const paymentColumns = (): Column<Payment>[] => [
  [t('Reference', '支付流水号'), ({ reference }) => reference, 'code'],
  [t('Order', '订单号'), ({ orderId }) => <IdLink to="orders" id={orderId} />],
  [t('Buyer', '买家'), ({ buyerId }) => <BuyerLink id={buyerId} />],
  [t('Channel', '渠道'), ({ channel }) => channel],
  [t('Amount', '金额'), ({ amount, currency }) => money(amount, currency), 'number'],
  [t('Outcome', '结果'), ({ outcome }) => <Badge of={paymentOutcomes} state={outcome} />],
  [t('Reported', '通知时间'), ({ createdAt }) => dateAndTime(createdAt), 'time'],
];

export const Payments = (): JSX.Element => (
  <Page
    title={t('Payments', '付款')}
    actions={<ExportLink path="v1/exports/payments" query={{ timeZone: timeZone() }} />}
  >
    <Card>
      <List
        name={['payments']}
        read={(page) => onrush.listPayments(page)}
        empty={t('No payments yet. They appear here as the shop reports them.', '还没有付款。商城通知后将显示在这里。')}
        columns={paymentColumns()}
      />
    </Card>
  </Page>
);

function completion({ id, state, amount, currency }: Refund): JSX.Element | false {
  const sum = money(amount, currency);
  return (
    state === 'due' && (
      <RecordMoney
        label={t('Mark as returned', '登记已退')}
        about={t(
          `Only once ${sum} has been returned. Onrush itself moves no money.`,
          `请在 ${sum} 已退回后再登记。Onrush 本身不会转账。`,
        )}
        send={(record) => onrush.completeRefund(id, record)}
      />
    )
  );
}

const sourceOf = ({ orderId, campaignId }: Refund): JSX.Element =>
  orderId ? <IdLink to="orders" id={orderId} /> : <IdLink to="campaigns" id={campaignId} />;

export const refundColumns = (): Column<Refund>[] => [
  [t('For', '来源'), sourceOf],
  [t('Payee', '收款人'), ({ payeeId }) => <BuyerLink id={payeeId} />],
  [t('Amount', '金额'), ({ amount, currency }) => money(amount, currency), 'number'],
  [t('Reason', '原因'), ({ reason }) => t(...refundReasons[reason])],
  [t('State', '状态'), ({ state }) => <Badge of={refundStates} state={state} />],
  [t('Since', '产生时间'), ({ createdAt }) => dateAndTime(createdAt), 'time'],
  [t('Actions', '操作'), completion, 'actions'],
];

export function RefundList({ campaignId }: { campaignId?: string }): JSX.Element {
  const [state, stateFilter] = useFilter('state', t('State', '状态'), refundStates, 'due');
  const filters = { campaignId, state };
  return (
    <Card>
      <div class="head">
        {stateFilter}
        <ExportLink path="v1/exports/refunds" query={{ ...filters, timeZone: timeZone() }} />
      </div>
      <List
        name={['refunds', filters]}
        read={(page) => onrush.listRefunds({ ...page, ...filters })}
        empty={
          state === 'due'
            ? t(
                'Nothing is owed to anyone. Choose “All” to see past refunds.',
                '没有待退款。选择“全部”可查看历史退款。',
              )
            : t('No refunds so far.', '还没有退款记录。')
        }
        columns={refundColumns()}
      />
    </Card>
  );
}

export const Refunds = (): JSX.Element => (
  <Page
    title={t('Refunds', '退款')}
    about={t(
      'Money that the shop must return. It is told of each, and reports when it has paid.',
      '商城应退回的款项。每笔都会通知商城，退款后由商城回报。',
    )}
  >
    <RefundList />
  </Page>
);
