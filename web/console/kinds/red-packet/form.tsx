import type { JSX } from 'preact';
import { toDecimal } from '../../../../src/protocol/minor-units.js';
import { type Text, t } from '../../../shared/language.js';
import { Money } from '../../../shared/money.js';
import { useOpenDraft } from '../../ui/draft.js';
import { MoneyField, NumberField, namedFrom, Select } from '../../ui/fields.js';
import { Card } from '../../ui/layout.js';
import { ifReadable, type Values } from '../../ui/reader.js';
import type { CampaignOf, KindForm } from '../kind.js';

export type Packet = CampaignOf<'red_packet'>;

export const labels = {
  total: ['Total', '总金额'],
  shares: ['Shares', '红包个数'],
  split: ['Split', '分配方式'],
  minShare: ['Smallest share', '单个最低金额'],
  maxShare: ['Largest share', '单个最高金额'],
} satisfies Record<string, Text>;

const named = namedFrom(labels);

export const splits: Record<'random' | 'equal', Text> = { random: ['By luck', '拼手气'], equal: ['Equal', '平均分'] };

function PacketTerms(): JSX.Element {
  const { split } = useOpenDraft().values;
  const optional = t('Optional', '选填');
  return (
    <Card
      title={t('The packet', '红包')}
      about={t('These cannot be changed once it is published.', '发布后不可修改。')}
    >
      <div class="grid">
        <MoneyField {...named('total')} />
        <NumberField {...named('shares')} />
        <Select {...named('split')} of={splits} />
        {split === 'random' && <MoneyField {...named('minShare')} placeholder={optional} />}
        {split === 'random' && <MoneyField {...named('maxShare')} placeholder={optional} />}
      </div>
    </Card>
  );
}

function MeanShare({ values }: { values: Values }): JSX.Element {
  const mean = ifReadable(values, (read) => Math.floor(read.money('total') / read.integer('shares')));
  if (!mean || !Number.isFinite(mean))
    return <p class="faint">{t('Give a total and the shares to see what each gets.', '填写总金额和个数后可预览。')}</p>;
  return (
    <ul class="prices">
      <li>
        <span>{t('A share, on average', '平均每个')}</span>
        <strong>
          <Money amount={mean} currency={values.currency ?? ''} />
        </strong>
      </li>
    </ul>
  );
}

export const form: KindForm<Packet> = {
  labels,
  choices: { split: splits },
  defaults: { split: 'random' },
  restrictions: ['view', 'join'],
  valuesOf({ currency, total, shares, split, minShare, maxShare }) {
    const decimal = (amount: number): string => toDecimal(amount, currency);
    const bounds =
      minShare > 1 || maxShare < total ? { minShare: decimal(minShare), maxShare: decimal(maxShare) } : undefined;
    return { total: decimal(total), shares: String(shares), split, ...bounds };
  },
  readTerms(read) {
    const split = read.text('split');
    const bound = (name: string): number | null => (split === 'random' ? read.optional(name, read.money) : null);
    const [minShare, maxShare] = [bound('minShare'), bound('maxShare')];
    return { total: read.money('total'), shares: read.integer('shares'), split, minShare, maxShare };
  },
  Sections: ({ isUnpublished }) => isUnpublished && <PacketTerms />,
  Preview: MeanShare,
};
