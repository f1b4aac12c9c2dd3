import { type Text, t } from '../../../shared/language.js';
import { TeamList } from '../../orders/teams.js';
import { NumberField, namedFrom } from '../../ui/fields.js';
import { inMinutes } from '../../ui/reader.js';
import type { CampaignOf, Kind } from '../kind.js';
import { labels as saleLabels } from '../sale/labels.js';
import { sale, saleForm } from '../sale/sale.js';
import { SaleSections } from '../sale/sections.js';
import { readItems, readSaleSettings, saleDefaults, saleValues } from '../sale/values.js';

const labels = {
  ...saleLabels,
  teamSize: ['Team size', '成团人数'],
  formWithinSeconds: ['Minutes to form a team', '成团时限（分钟）'],
} satisfies Record<string, Text>;

const named = namedFrom(labels);

export const groupBuy: Kind<CampaignOf<'group_buy'>> = {
  ...sale,
  name: ['Group buy', '拼团'],
  words: {
    ...sale.words,
    ending: [
      'No new team can open. Open teams can still fill until their own deadlines, even if the campaign is paused now, and those that fail are refunded. Unpaid orders can still be paid until their time runs out.',
      '买家将无法再开新团。拼团中的团在各自时限内仍可加入（即使活动当前已暂停），未成团的将退款。未支付订单在时限内仍可付款。',
    ],
  },
  tabsOf: ({ id }) => [['teams', t('Teams', '拼团记录'), <TeamList campaignId={id} />]],
  form: {
    ...saleForm,
    labels,
    defaults: { ...saleDefaults, teamSize: '3', formWithinSeconds: '1440' },
    valuesOf: (campaign) => ({
      ...saleValues(campaign),
      teamSize: String(campaign.teamSize),
      formWithinSeconds: inMinutes(campaign.formWithinSeconds),
    }),
    readTerms: (read) => ({ items: readItems(read), teamSize: read.integer('teamSize') }),
    readSettings: (read) => ({ ...readSaleSettings(read), formWithinSeconds: read.minutes('formWithinSeconds') }),
    Sections: ({ isNew }) => (
      <SaleSections isNew={isNew}>
        <NumberField {...named('teamSize')} readOnly={!isNew} />
        <NumberField {...named('formWithinSeconds')} />
      </SaleSections>
    ),
  },
};
