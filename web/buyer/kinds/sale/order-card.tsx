import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Order, Refund } from '../../../../src/client/browser.js';
import { t } from '../../../shared/language.js';
import { Money } from '../../../shared/money.js';
import { Countdown } from '../../countdown.js';
import type { PageState } from '../../page-state.js';
import { checkoutLink } from '../../shop-links.js';
import { isPayable } from '../../view.js';
import { CancelButton } from './cancel-button.js';
import { OrderLine } from './order-line.js';
import { headingOf, remarksOn } from './order-words.js';
import type { Sale } from './sale.js';
import { LockOutWarning } from './unpaid-limit.js';

interface Props {
  order: Order;
  page: PageState<Sale>;
}

function RefundLine({ order, state }: { order: Order; state: Refund['state'] }): JSX.Element | null {
  const amount = state === 'due' ? order.refundsDue : order.refundsCompleted;
  if (!amount) return null;
  return (
    <p class="row line">
      <span>{t('Refund', '退款')}</span>
      <Money amount={amount} currency={order.currency} refund={state} />
    </p>
  );
}

function WaysOn({ order, page }: Props): JSX.Element {
  const link = checkoutLink(page.campaign, order);
  return (
    <>
      {!link && <p>{t("Pay for it among your orders in the shop's app or site.", '请到商城的订单页面完成付款。')}</p>}
      <LockOutWarning page={page} atStake={page.view.orders.filter(({ state }) => state === 'held').length} />
      <div class="row end">
        {page.login === 'valid' && <CancelButton order={order} page={page} />}
        {link && (
          <a class="button small outlined" href={link}>
            {t('Go to checkout', '去付款')}
          </a>
        )}
      </div>
    </>
  );
}

export function OrderCard({ order, page }: Props): JSX.Element {
  const { campaign, purchase } = page;
  const { id, state, sku, expiresAt } = order;
  const mayPay = isPayable(order);
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => {
    if (purchase.wonId !== id) return;
    heading.current?.focus({ preventScroll: true });
    heading.current?.parentElement?.scrollIntoView({ block: 'center' });
  }, [purchase.wonId]);
  return (
    <article class={`card order ${mayPay || state === 'paid' ? state : 'closed'}`}>
      <h2 ref={heading} tabIndex={-1} aria-live="polite">
        {t(...headingOf(order))}
      </h2>
      {mayPay && (
        <p class="deadline">
          {t('Time left to pay ', '剩余付款时间 ')}
          <Countdown to={expiresAt as string} />
        </p>
      )}
      {remarksOn(order, page).map((remark) => (
        <p key={remark[0]}>{t(...remark)}</p>
      ))}
      {state !== 'refused' && <OrderLine {...order} sale={campaign} sku={sku as string} />}
      <RefundLine order={order} state="due" />
      <RefundLine order={order} state="completed" />
      <p class="note">
        {t('Order ', '订单号 ')}
        <span class="id">{id}</span>
      </p>
      {mayPay && <WaysOn order={order} page={page} />}
    </article>
  );
}
