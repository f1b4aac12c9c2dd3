import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Order } from '../../../../src/client/browser.js';
import { count, money } from '../../../shared/figures.js';
import { type Text, t } from '../../../shared/language.js';
import { Countdown } from '../../countdown.js';
import { Dialog } from '../../dialog.js';
import type { PageState } from '../../page-state.js';
import { isPast, useClock } from '../../server-clock.js';
import { checkoutLink } from '../../shop-links.js';
import { isActive } from '../../view.js';
import type { Sale } from './sale.js';

interface Props {
  order: Order;
  page: PageState<Sale>;
}

function headingOf({ state, confirmedAt }: Order, isLate: boolean): Text {
  if (state === 'held' && !isLate) return ['It is reserved for you!', '抢到了！请尽快付款'];
  if (state === 'paid')
    return confirmedAt ? ['Paid. It is yours!', '付款成功'] : ['Paid. Waiting for the team', '已付款，等待成团'];
  if (state === 'cancelled') return ['Order cancelled', '订单已取消'];
  if (state === 'refunded') return ['Your money is being returned', '订单已退款，款项将退回'];
  return ['The time to pay has run out', '付款已超时'];
}

function CancelButton({ order, page: { client, hear } }: Props): JSX.Element {
  const [step, setStep] = useState<'asking' | 'sending' | 'failed'>();
  const close = (): void => setStep(undefined);
  async function cancel(): Promise<void> {
    setStep('sending');
    const result = await client.cancelOrder(order.id).catch(() => undefined);
    if (result?.ok) hear({ type: 'order', order: result.data });
    setStep(result?.ok ? undefined : 'failed');
  }
  return (
    <>
      <button type="button" class="button small plain" onClick={() => setStep('asking')}>
        {t('Cancel order', '取消订单')}
      </button>
      {step && (
        <Dialog heading={t('Cancel this order?', '确定取消订单？')} onClose={close}>
          <p>{t('It goes back on sale, and you may not get it again.', '取消后库存将被释放，可能无法再次抢到。')}</p>
          {step === 'failed' && (
            <p role="alert" class="fault">
              {t('That did not work. Please try again.', '取消失败，请重试。')}
            </p>
          )}
          <div class="buttons">
            <button type="button" class="button plain" onClick={close}>
              {t('Keep it', '再想想')}
            </button>
            <button type="button" class="button" disabled={step === 'sending'} onClick={cancel}>
              {t('Yes, cancel', '确定取消')}
            </button>
          </div>
        </Dialog>
      )}
    </>
  );
}

export function OrderCard({ order, page }: Props): JSX.Element {
  const { campaign, purchase, login } = page;
  const { id, state, sku, quantity, amount, currency, expiresAt } = order;
  const isLate = useClock(() => state === 'held' && isPast(expiresAt as string));
  const isPayable = state === 'held' && !isLate;
  const link = checkoutLink(campaign, order);
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => {
    if (purchase.wonId !== id) return;
    heading.current?.focus({ preventScroll: true });
    heading.current?.parentElement?.scrollIntoView({ block: 'center' });
  }, [purchase.wonId]);
  return (
    <article class={`card order ${isActive(order) && !isLate ? state : 'closed'}`}>
      <h2 ref={heading} tabIndex={-1} aria-live="polite">
        {t(...headingOf(order, isLate))}
      </h2>
      {isPayable && (
        <p class="deadline">
          {t('Time left to pay ', '剩余付款时间 ')}
          <Countdown to={expiresAt as string} />
        </p>
      )}
      <p class="row">
        <span>
          <bdi>{campaign.items.find((item) => item.sku === sku)?.title ?? sku}</bdi> × {count(quantity)}
        </span>
        <b>{money(amount, currency)}</b>
      </p>
      <p class="note">
        {t('Order ', '订单号 ')}
        <span class="id">{id}</span>
      </p>
      {isPayable && !link && (
        <p>{t("Pay for it among your orders in the shop's app or site.", '请到商城的订单页面完成付款。')}</p>
      )}
      {isPayable && (
        <div class="row end">
          {login === 'valid' && <CancelButton order={order} page={page} />}
          {link && (
            <a class="button small outlined" href={link}>
              {t('Go to checkout', '去付款')}
            </a>
          )}
        </div>
      )}
    </article>
  );
}
