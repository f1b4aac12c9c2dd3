import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Order } from '../../../../src/client/browser.js';
import { t } from '../../../shared/language.js';
import { Dialog, PlainButton } from '../../dialog.js';
import type { PageState } from '../../page-state.js';
import { OrderLine } from './order-line.js';
import type { Sale } from './sale.js';
import { LockOutWarning } from './unpaid-limit.js';

export function CancelButton({ order, page }: { order: Order; page: PageState<Sale> }): JSX.Element {
  const { campaign, client, hear } = page;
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
          <OrderLine {...order} sale={campaign} sku={order.sku as string} />
          <p>{t('It goes back on sale, and you may not get it again.', '取消后库存将被释放，可能无法再次抢到。')}</p>
          <LockOutWarning page={page} atStake={1} />
          {step === 'failed' && (
            <p role="alert" class="fault">
              {t('That did not work. Please try again.', '取消失败，请重试。')}
            </p>
          )}
          <div class="buttons">
            <PlainButton onClick={close}>{t('Keep it', '再想想')}</PlainButton>
            <button type="button" class="button" disabled={step === 'sending'} onClick={cancel}>
              {t('Yes, cancel', '确定取消')}
            </button>
          </div>
        </Dialog>
      )}
    </>
  );
}
