import { t } from '../../../shared/language.js';
import type { Units } from '../../campaigns/progress.js';
import { RefundPaid } from '../../campaigns/refund-paid.js';
import { itemAndAmount } from '../../orders/order-list.js';
import { Check } from '../../ui/fields.js';
import type { Kind, KindForm } from '../kind.js';
import { labelsOfItems } from './item-rows.js';
import { choices } from './labels.js';
import { Offer } from './offer.js';
import { Prices } from './prices.js';
import { FinerPoints, SaleSections } from './sections.js';
import { StockCard } from './stock-card.js';
import type { Sale } from './values.js';
import { readKept, readSchedule } from './waves/schedule.js';
import { ScheduleFields } from './waves/schedule-fields.js';
import { WavesCard } from './waves/waves-card.js';

export const saleForm = {
  choices,
  restrictions: ['view', 'join', 'discount'],
  Sections: SaleSections,
  labelsOfEntries: labelsOfItems,
  waves: { Fields: ScheduleFields, readSchedule, readKept },
  FinerPoints,
  Preview: Prices,
} satisfies Partial<KindForm<Sale>>;

/** What the kinds that sell items have in common. */
export const sale: Omit<Kind<Sale>, 'name' | 'form'> = {
  words: {
    orders: ['Orders', '订单'],
    won: ['Orders won', '抢到订单'],
    paidRate: ['Paid rate', '支付率'],
    revenue: ['Revenue', '成交金额'],
    ending: [
      'Nobody can claim any more. Unpaid orders can still be paid until their time runs out, and paid orders stand. To reopen the sale, move its end under Settings.',
      '买家将无法再抢购。未支付订单在时限内仍可付款，已支付订单不受影响。如需重开，可在“设置”中延后结束时间。',
    ],
  },
  mostOnOverview: 10,
  unitsOf({ items }) {
    const sum = (of: keyof Units): number => items.reduce((total, item) => total + item[of], 0);
    return { stock: sum('stock'), held: sum('held'), sold: sum('sold') };
  },
  wonColumns: itemAndAmount,
  LiveCard: ({ campaign }) => (
    <>
      <WavesCard
        sale={campaign}
        ifNone={t('None. Claims are taken from the start to the end.', '未设场次，活动期间随时可参与。')}
      />
      <StockCard campaign={campaign} />
    </>
  ),
  Offer,
  AfterVoid: RefundPaid,
  VoidFields: () => (
    <>
      <p>
        {t(
          'The campaign ends, and every unpaid order is cancelled. This cannot be undone.',
          '活动将结束，所有未支付订单将被取消。此操作无法撤销。',
        )}
      </p>
      <Check
        name="refundPaid"
        label={t('Also refund every paid order', '同时为所有已支付订单退款')}
        hint={t('You can also do this afterwards.', '也可以在作废后再退款。')}
      />
    </>
  ),
};
