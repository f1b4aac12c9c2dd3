import { type Text, t } from '../../../shared/language.js';
import { AudienceSelect } from '../../audiences/audience-select.js';
import { TeamList } from '../../orders/teams.js';
import { NumberField, namedFrom } from '../../ui/fields.js';
import { Card } from '../../ui/layout.js';
import { inMinutes } from '../../ui/reader.js';
import type { CampaignOf, Kind } from '../kind.js';
import { labels as saleLabels } from '../sale/labels.js';
import { sale, saleForm } from '../sale/sale.js';
import { DiscountFields, SaleSections } from '../sale/sections.js';
import { discountValues, readDiscount, readItems, readSaleSettings, saleDefaults, saleValues } from '../sale/values.js';

const labels = {
  ...saleLabels,
  teamSize: ['Team size', '成团人数'],
  formWithinSeconds: ['Minutes to form a team', '成团时限（分钟）'],
  minTeamSize: ['Fewest members', '到期最低成团人数'],
  memberAudienceId: ['Who may join a team', '可参团的人群'],
  'leaderDiscount.type': ['Leader’s discount', '团长优惠'],
  'leaderDiscount.amount': ['Leader’s amount off', '团长减免金额'],
  'leaderDiscount.threshold': ['Leader’s from a price of', '团长门槛金额'],
  'leaderDiscount.percent': ['Leader’s percent off', '团长减免百分比'],
  'leaderDiscount.price': ['Leader’s fixed price', '团长一口价'],
} satisfies Record<string, Text>;

const named = namedFrom(labels);

const leaderDiscounts = { ...saleForm.choices['discount.type'], '': ['The same as members', '与团员相同'] as Text };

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
    choices: { ...saleForm.choices, 'leaderDiscount.type': leaderDiscounts },
    defaults: { ...saleDefaults, teamSize: '3', formWithinSeconds: '1440' },
    valuesOf: (campaign) => ({
      ...saleValues(campaign),
      teamSize: String(campaign.teamSize),
      formWithinSeconds: inMinutes(campaign.formWithinSeconds),
      minTeamSize: String(campaign.minTeamSize ?? ''),
      memberAudienceId: campaign.memberAudienceId ?? '',
      ...discountValues('leaderDiscount', campaign.leaderDiscount, campaign.currency),
    }),
    readTerms: (read) => ({ items: readItems(read), teamSize: read.integer('teamSize') }),
    readSettings: (read) => ({
      ...readSaleSettings(read),
      formWithinSeconds: read.minutes('formWithinSeconds'),
      minTeamSize: read.optional('minTeamSize', read.integer),
      memberAudienceId: read.optional('memberAudienceId', read.text),
      leaderDiscount: readDiscount(read, 'leaderDiscount'),
    }),
    Sections: ({ isUnpublished }) => (
      <SaleSections isUnpublished={isUnpublished}>
        <Card title={t('Teams', '拼团规则')}>
          <div class="grid">
            <NumberField {...named('teamSize')} readOnly={!isUnpublished} />
            <NumberField {...named('formWithinSeconds')} />
            <NumberField
              {...named('minTeamSize')}
              placeholder={t('A full team', '须满员')}
              hint={t('With this many paid, a team forms when its time is up.', '到期时已付款人数达到此数即成团。')}
            />
            <AudienceSelect {...named('memberAudienceId')} hint={t('Anyone may still open one.', '开团不受此限制。')} />
            <DiscountFields named={(term) => named(`leaderDiscount.${term}`)} types={leaderDiscounts} />
          </div>
        </Card>
      </SaleSections>
    ),
  },
};
