import type { Code, Entry } from '../../../../src/client/browser.js';
import type { Text } from '../../../shared/language.js';
import type { PageState } from '../../page-state.js';
import { duration } from '../../times.js';
import { isOver } from '../../view.js';
import type { Sale } from '../sale/sale.js';
import { identityWords } from '../sale/shelf-words.js';

/** A sale of a kind that can have a line. */
export type LinedSale = Extract<Sale, { offerWithinSeconds: unknown }>;

/** What a winner has to do. */
export function offerTerms({ free, offerWithinSeconds, payWithinSeconds }: LinedSale): Text {
  const toPay = duration(offerWithinSeconds ?? payWithinSeconds);
  return free
    ? ['If your turn comes, it is yours, with nothing to pay.', '轮到你时自动领取，无需付款。']
    : [
        `If your turn comes, it is reserved for you, and you have ${toPay} to pay.`,
        `轮到你时将自动为你下单，请在${toPay}内付款。`,
      ];
}

/** For an entry that waits. */
export const outlookOf = ({ campaign, status }: PageState<LinedSale>): Text =>
  status === 'paused'
    ? ['The shop has paused this offer. You keep your place.', '活动暂停中，你的位置会保留。']
    : offerTerms(campaign);

// A blocked buyer gets `not_eligible` too, and must not be told more.
// biome-ignore format: a table reads best with one code to a line
const losses: Partial<Record<Code, Text>> = {
  limit_reached: ['When your turn came, it would have been more than one person may buy.', '轮到你时，购买数量将超出每人限购。'],
  not_eligible: ['When your turn came, this offer was not open to you.', '轮到你时，你不符合本活动的参与条件。'],
  too_many_holds: ['When your turn came, too many orders had been left unpaid.', '轮到你时，未付款的次数已达上限。'],
  not_found: ['The item is no longer on sale.', '该商品已下架。'],
};

export function whyLost({ code }: Entry, { line, status }: PageState<LinedSale>): Text {
  if (code !== 'ended')
    return (code && losses[code]) ?? ['When your turn came, no order could be made.', '轮到你时未能下单。'];
  if (status === 'voided') return ['The shop has called off this offer.', '商家已取消本活动。'];
  return isOver(status) || line === 'for_all_units'
    ? ['The offer ended before your turn came.', '活动结束前未能轮到你。']
    : ['The list was closed before your turn came.', '候补关闭前未能轮到你。'];
}

export function enteredByAnother({ limitBy }: Sale): Text {
  const [english, chinese] = identityWords(limitBy);
  return [
    `Another account with the same ${english} has entered or ordered already.`,
    `${chinese}相同的其他账号已经登记或下单。`,
  ];
}
