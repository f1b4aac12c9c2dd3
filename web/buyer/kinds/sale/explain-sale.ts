import type { ClaimInput, Refusal } from '../../../../src/client/browser.js';
import type { PageState } from '../../page-state.js';
import type { Explanation } from '../../purchase/refusals.js';
import { atTime } from '../../times.js';
import { isLapsing } from '../../view.js';
import { allowanceOf } from './deal.js';
import type { Sale } from './sale.js';
import { type Listing, releaseIn, sells, shelfOf } from './shelf.js';
import { identityWords } from './shelf-words.js';
import { lapsesLeft } from './unpaid-limit.js';

interface Case {
  refusal: Refusal;
  claim: ClaimInput;
  page: PageState<Sale>;
  shelf: Listing[];
  item: Listing | undefined;
}

const optionGone: Explanation = [
  ['This option has gone', '该规格已抢光'],
  ['Others were quicker. You can still choose another option.', '手慢了！其他规格还有货，可以换一个。'],
];

const optionOver: Explanation = [
  ['This item is no longer on sale', '该商品已停售'],
  ['Its last wave has ended. You can still choose another.', '它所在的场次已结束，可以看看其他商品。'],
];

const stillCounted: Explanation = [
  ['Your last order is still closing', '超时订单正在关闭'],
  ['It counts towards your limit until then. Please try again shortly.', '关闭前仍占用限购数量，请稍后再试。'],
];

function soldOut({ refusal: { nextWaveAt }, page, shelf, item }: Case): Explanation | undefined {
  // `nextWaveAt` alone promises no units.
  const moreAt = item && page.timetable.later.find((wave) => releaseIn(wave, item.sku) > 0)?.startsAt;
  if (nextWaveAt && moreAt)
    return [
      ['Sold out for now', '本场已抢光'],
      [`Others were quicker. There will be more ${atTime(moreAt)}.`, `手慢了！${atTime(moreAt)} 还会补货。`],
    ];
  return shelf.some((other) => other !== item && other.when === 'now' && other.available > 0) ? optionGone : undefined;
}

const notStarted = ({ refusal: { nextWaveAt } }: Case): Explanation | undefined =>
  nextWaveAt === undefined
    ? undefined
    : [
        ['Not on sale just now', '还没到开抢时间'],
        [`It goes on sale ${atTime(nextWaveAt)}. Nothing was ordered.`, `${atTime(nextWaveAt)} 开抢，本次没有下单。`],
      ];

/** The code does not say why, and a blocked buyer must not be told. So only what the page can see for itself is named. */
function notEligible({ refusal, page, item }: Case): Explanation | undefined {
  const { campaign, timetable, identities } = page;
  const missing = campaign.limitBy.filter((name) => !identities.includes(name));
  const [english, chinese] = identityWords(missing.slice(0, 1));
  if (missing.length > 0)
    return [
      ['Your account is not complete', '请先完善账号信息'],
      [
        `This offer needs your ${english}. Check your account in the shop, then open the offer from there again.`,
        `本活动需要验证你的${chinese}，请到商城完善后重新进入。`,
      ],
    ];
  const later = timetable.later.filter((wave) => item && sells(wave, item.sku));
  if (!timetable.present?.membersOnly || (later.length > 0 && !refusal.nextWaveAt)) return undefined;
  const forAll = later.find(({ membersOnly }) => !membersOnly)?.startsAt;
  return [
    ['This wave is for members', '本场为会员专场'],
    forAll
      ? [`The next wave for everyone starts ${atTime(forAll)}.`, `${atTime(forAll)} 起所有人均可购买。`]
      : ['Only members can buy this now.', '目前仅限会员购买。'],
  ];
}

/** If the buyer's own orders leave room, it is those of another account with the same identity. */
function limitReached({ claim, page, item }: Case): Explanation | undefined {
  const { campaign, view } = page;
  const [english, chinese] = identityWords(campaign.limitBy);
  if (campaign.limitBy.length > 0 && allowanceOf(page, item?.wave, item) >= (claim.quantity ?? 1))
    return [
      ['The limit has been reached', '已达限购数量'],
      [
        `Another account with the same ${english} has ordered already. You share one limit.`,
        `${chinese}相同的其他账号已经下单，限购数量合并计算。`,
      ],
    ];
  return view.orders.some(isLapsing) ? stillCounted : undefined;
}

function tooManyHolds({ page }: Case): Explanation | undefined {
  const [english, chinese] = identityWords(page.campaign.limitBy);
  if (page.campaign.limitBy.length === 0 || lapsesLeft(page) === 0) return undefined;
  return [
    ['Too many unpaid orders', '未付款次数过多'],
    [
      `Accounts with the same ${english} as yours have left too many orders unpaid in this sale.`,
      `${chinese}相同的账号多次下单未付款，本场活动无法再次下单。`,
    ],
  ];
}

const explainers: Partial<Record<Refusal['code'], (refused: Case) => Explanation | undefined>> = {
  sold_out: soldOut,
  not_started: notStarted,
  ended: ({ page, item }) => (item?.when === 'over' && page.timetable.present ? optionOver : undefined),
  not_eligible: notEligible,
  limit_reached: limitReached,
  too_many_holds: tooManyHolds,
};

export function explainSale(refusal: Refusal, claim: ClaimInput, page: PageState<Sale>): Explanation | undefined {
  const shelf = shelfOf(
    page,
    page.view.teams.find(({ id }) => id === claim.teamId),
  );
  return explainers[refusal.code]?.({ refusal, claim, page, shelf, item: shelf.find(({ sku }) => sku === claim.sku) });
}
