import type { ComponentChildren, JSX } from 'preact';
import { t } from '../../../shared/language.js';
import { useOpenDraft } from '../../ui/draft.js';
import { MoneyField, NumberField, Select } from '../../ui/fields.js';
import { Card } from '../../ui/layout.js';
import { ItemRows } from './item-rows.js';
import { choices, named } from './labels.js';

export function SaleSections({ isNew, children }: { isNew: boolean; children?: ComponentChildren }): JSX.Element {
  const type = useOpenDraft().values['discount.type'];
  const unlimited = t('No limit', '不限');
  return (
    <>
      {isNew && <ItemRows />}
      <Card title={t('Rules and discount', '规则与优惠')}>
        <div class="grid">
          {children}
          <NumberField {...named('perBuyerLimit')} placeholder={unlimited} />
          <NumberField {...named('payWithinSeconds')} />
          <Select {...named('discount.type')} of={choices['discount.type']} />
          {type === 'threshold_off' && <MoneyField {...named('discount.threshold')} />}
          {(type === 'amount_off' || type === 'threshold_off') && <MoneyField {...named('discount.amount')} />}
          {type === 'percent_off' && (
            <NumberField {...named('discount.percent')} hint={t('For each unit.', '填 20 即八折。')} />
          )}
          {type === 'fixed_price' && <MoneyField {...named('discount.price')} />}
        </div>
      </Card>
    </>
  );
}

export const FinerPoints = ({ children }: { children?: ComponentChildren }): JSX.Element => (
  <Card title={t('Finer points', '高级设置')}>
    <div class="grid">
      <NumberField {...named('maxUnpaidHolds')} placeholder={t('No limit', '不限')} />
      <NumberField
        {...named('paymentGraceSeconds')}
        hint={t('For a payment whose notice comes a little late.', '用于稍晚到达的支付通知。')}
      />
      {children}
    </div>
  </Card>
);
