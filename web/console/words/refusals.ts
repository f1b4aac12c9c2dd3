import { type Code, RefusalError } from '../../../src/client/browser.js';
import type { Text } from '../../shared/language.js';
import { erasureObstacles, notErased, obstacles } from './obstacles.js';
import { translate } from './phrases.js';

const tryAgain: Text = [
  'The server cannot answer just now. Try again in a moment.',
  '服务器暂时无法响应，请稍后重试。',
];

/** The console neither claims nor reads the feed of events, so it meets none of these. */
type Unmet =
  | 'not_eligible'
  | 'pass_required'
  | 'captcha_failed'
  | 'not_started'
  | 'ended'
  | 'paused'
  | 'sold_out'
  | 'too_few_left'
  | 'limit_reached'
  | 'too_many_holds'
  | 'price_changed'
  | 'team_full'
  | 'team_closed'
  | 'cancelled'
  | 'cursor_expired';

/** `wrong_state` has none, as in English the server's own words say more. */
const sentences: Partial<Record<Code, Text>> = {
  invalid_request: ['Some of this needs correcting.', '有内容需要修改。'],
  unauthorized: ['You are not logged in. Log in again.', '登录已失效，请重新登录。'],
  forbidden: ['Your role does not allow this. Ask an owner.', '您的角色没有此权限，请联系所有者。'],
  not_found: ['This does not exist, or has been removed. Check the id.', '该内容不存在或已删除，请核对编号。'],
  already_exists: ['This id or name is taken. Choose another.', '该编号或名称已被使用，请换一个。'],
  version_conflict: ['Someone else has changed this meanwhile. Nothing was saved.', '其他人已修改此内容，本次未保存。'],
  stock_in_use: [
    'Stock cannot go below what is held and sold, or kept for later waves and open teams.',
    '库存不能少于已锁定、已售出，以及为后续场次和拼团空位预留的数量。',
  ],
  amount_mismatch: ['The amount differs from the order’s.', '金额与订单不符。'],
  refund_too_large: [
    'Less than this is left to refund now, so nothing was done.',
    '剩余可退的金额或件数已不足，本次未退款。',
  ],
  key_reused: [
    'This was saved already, with other values. Reload the page to see it.',
    '此操作已按其他内容保存，请刷新页面查看。',
  ],
  too_large: [
    'This is too large. Leave out the columns and sheets that are not needed.',
    '内容过大，请去掉不需要的列和工作表。',
  ],
  rate_limited: ['Too many tries. Wait a minute and try again.', '尝试次数过多，请一分钟后再试。'],
  internal_error: ['The server has failed. Its log says why.', '服务器出错，原因请查看服务器日志。'],
  busy: tryAgain,
  unavailable: tryAgain,
} satisfies Record<Exclude<Code, Unmet | 'wrong_state'>, Text>;

const noAnswer: Text = [
  'The server did not answer. Check the connection and try again.',
  '服务器没有响应，请检查网络后重试。',
];

/** `own` has the sentences that are better for one screen. */
export function explain(error: unknown, own: Partial<Record<Code, Text>> = {}): Text {
  if (!(error instanceof RefusalError)) return noAnswer;
  const { code, detail, reference, campaignIds } = error.refusal;
  if (reference !== undefined) {
    return [
      `A payout is recorded already, as ${reference}. If yours is another, the money has gone out twice.`,
      `已登记过一笔付款，流水号为 ${reference}。如果这是另一笔，说明已重复付款。`,
    ];
  }
  const ofErasure = translate(erasureObstacles, detail);
  if (ofErasure) return notErased(ofErasure, campaignIds);
  if (campaignIds) {
    return [
      `Campaigns that are not over use this audience: ${campaignIds.join(', ')}. End or change them first.`,
      `以下未结束的活动正在使用该人群：${campaignIds.join('、')}。请先结束或修改这些活动。`,
    ];
  }
  const inChinese = '状态已发生变化，无法再执行此操作，本次未做任何更改。';
  return translate(obstacles, detail) ?? own[code] ?? sentences[code] ?? [detail, inChinese];
}
