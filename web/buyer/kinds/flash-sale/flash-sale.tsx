import type { JSX } from 'preact';
import type { Text } from '../../../shared/language.js';
import type { PageState } from '../../page-state.js';
import { explainEntry } from '../entries/explain-entry.js';
import type { CampaignOf, Kind } from '../kind.js';
import { termsOf } from '../sale/details.js';
import type { Banner } from '../sale/product-summary.js';
import { restocked } from '../sale/sale.js';
import { SalePage } from '../sale/sale-page.js';
import { inFocus } from '../sale/shelf.js';
import { useChoice } from '../sale/use-choice.js';
import { joinLabel, listRule, WaitingList } from './waiting-list.js';

type FlashSale = CampaignOf<'flash_sale'>;

const banner: Banner = {
  tag: ['Flash sale', '限时秒杀'],
  slogan: ['While stocks last', '限时限量 售完即止'],
  icon: 'bolt',
};

function Page(page: PageState<FlashSale>): JSX.Element {
  const { campaign: sale, timetable } = page;
  const choice = useChoice(page);
  const wanted = choice.item ? [choice.item] : inFocus(choice.shelf, timetable);
  const mustWait = wanted.every(({ isByEntry }) => isByEntry);
  const buyLabel: Text = sale.free ? ['Get it free', '免费领取'] : ['Buy now', '立即抢购'];
  return (
    <SalePage
      page={page}
      choice={choice}
      banner={banner}
      rules={[...termsOf(sale), ...(sale.waitingList ? [listRule] : [])]}
      aboveChooser={<WaitingList page={page} />}
      buyLabel={mustWait ? joinLabel : buyLabel}
      logInLabel={mustWait ? ['Log in to join the waiting list', '登录后加入候补'] : undefined}
      onBuy={() => choice.buy(choice)}
    />
  );
}

export const flashSale: Kind<FlashSale> = {
  Page,
  restocked,
  lineOf: ({ waitingList }) => (waitingList ? 'once_sold_out' : undefined),
  explain: (refusal, claim, page) =>
    page.campaign.waitingList && refusal.code === 'sold_out'
      ? [
          ['Sold out', '已抢光'],
          ['Others were quicker. What comes back goes to the waiting list.', '手慢了！释放的库存将按候补顺序分配。'],
        ]
      : explainEntry(refusal, claim, page),
  wayOn: ({ code }, claim, { campaign }) =>
    campaign.waitingList && code === 'sold_out' ? { label: joinLabel, claim: { ...claim, isEntry: true } } : undefined,
};
