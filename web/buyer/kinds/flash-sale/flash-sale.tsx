import type { CampaignOf, Kind } from '../kind.js';
import { explainSale } from '../sale/explain-sale.js';
import type { Banner } from '../sale/product-summary.js';
import { restocked } from '../sale/sale.js';
import { SalePage } from '../sale/sale-page.js';
import { useChoice } from '../sale/use-choice.js';

const banner: Banner = {
  tag: ['Flash sale', '限时秒杀'],
  slogan: ['While stocks last', '限时限量 售完即止'],
  icon: 'bolt',
};

export const flashSale: Kind<CampaignOf<'flash_sale'>> = {
  Page(page) {
    const choice = useChoice(page);
    return (
      <SalePage
        page={page}
        choice={choice}
        banner={banner}
        buyLabel={['Buy now', '立即抢购']}
        onBuy={() => choice.buy(choice)}
      />
    );
  },
  restocked,
  explain: explainSale,
};
