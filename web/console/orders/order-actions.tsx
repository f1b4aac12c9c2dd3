import type { JSX } from 'preact';
import type { Order, Result } from '../../../src/client/browser.js';
import { money } from '../../shared/figures.js';
import { type Text, t } from '../../shared/language.js';
import { onrush } from '../api.js';
import { Action } from '../ui/action.js';
import { Check, Field } from '../ui/fields.js';

const refusals: { wrong_state: Text } = {
  wrong_state: ['Its state has changed meanwhile. Close this and look again.', '状态已发生变化，请关闭后重新查看。'],
};

interface RecordProps {
  label: string;
  about: string;
  send(record: { reference: string }): Promise<Result<unknown>>;
}

/** Onrush moves no money. It keeps the record of money that has moved elsewhere. */
export const RecordMoney = ({ label, about, send }: RecordProps): JSX.Element => (
  <Action label={label} read={(read) => ({ reference: read.text('reference') })} send={send} refusals={refusals}>
    <p>{about}</p>
    <Field name="reference" label={t('The payment provider’s reference', '支付平台流水号')} />
  </Action>
);

export function OrderActions({ order: { id, state, amount, currency } }: { order: Order }): JSX.Element {
  const sum = money(amount, currency);
  return (
    <>
      {(state === 'held' || state === 'expired' || state === 'cancelled') && (
        <RecordMoney
          label={t('Record a payment', '登记付款')}
          about={t(
            `For a payment of ${sum} that the shop did not report. If the order is no longer held, a refund falls due.`,
            `用于商城漏报的 ${sum} 付款。如果订单已失效，将生成一笔待退款。`,
          )}
          send={(record) => onrush.payOrder(id, { ...record, amount })}
        />
      )}
      {state === 'awarded' && (
        <RecordMoney
          label={t('Record the payout', '登记入账')}
          about={t(`Only once the buyer has been given ${sum}.`, `请在 ${sum} 已发放给买家后再登记。`)}
          send={(record) => onrush.settleOrder(id, record)}
        />
      )}
      {state === 'held' && (
        <Action
          label={t('Cancel the order', '取消订单')}
          style="danger"
          send={() => onrush.cancelOrder(id)}
          refusals={refusals}
        >
          <p>{t('Its stock goes back on sale.', '库存将重新开放抢购。')}</p>
        </Action>
      )}
      {state === 'paid' && (
        <Action
          label={t('Refund', '退款')}
          style="danger"
          read={(read) => ({ restock: read.isOn('restock') })}
          send={(request) => onrush.refundOrder(id, request)}
          refusals={refusals}
        >
          <p>
            {t(`The shop is told to return ${sum}. This cannot be undone.`, `将通知商城退回 ${sum}。此操作无法撤销。`)}
          </p>
          <Check name="restock" label={t('Put the units back on sale', '将库存重新开放抢购')} />
        </Action>
      )}
    </>
  );
}
