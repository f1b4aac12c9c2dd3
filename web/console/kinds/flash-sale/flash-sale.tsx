import { type Text, t } from '../../../shared/language.js';
import { namedFrom, Select } from '../../ui/fields.js';
import type { CampaignOf, Edit, Kind } from '../kind.js';
import { labels as saleLabels } from '../sale/labels.js';
import { sale, saleForm } from '../sale/sale.js';
import { FinerPoints } from '../sale/sections.js';
import { readItems, readSaleSettings, saleDefaults, saleValues } from '../sale/values.js';

const labels = { ...saleLabels, intake: ['Intake', '下单方式'] } satisfies Record<string, Text>;

const named = namedFrom(labels);

const intakes: Record<string, Text> = { direct: ['Direct', '直接下单'], queued: ['Queued', '队列削峰'] };

export const flashSale: Kind<CampaignOf<'flash_sale'>> = {
  ...sale,
  name: ['Flash sale', '秒杀'],
  form: {
    ...saleForm,
    labels,
    choices: { ...saleForm.choices, intake: intakes },
    defaults: { ...saleDefaults, intake: 'direct' },
    valuesOf: (campaign) => ({ ...saleValues(campaign), intake: campaign.intake }),
    readTerms: (read) => ({ items: readItems(read) }),
    readSettings: (read) => ({ ...readSaleSettings(read), intake: read.text('intake') as Edit['intake'] }),
    FinerPoints: () => (
      <FinerPoints>
        <Select {...named('intake')} of={intakes} hint={t('A queue needs Redis.', '队列需要 Redis。')} />
      </FinerPoints>
    ),
  },
};
