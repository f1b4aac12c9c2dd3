import type { ClaimOutcome } from '../../../src/client/browser.js';
import type { Text } from '../../shared/language.js';

/** For the codes that other calls than a claim give. */
const refused: Text = ['Refused', '被拒绝'];

const outcomes: Record<ClaimOutcome, Text> = {
  won: ['Won', '抢到'],
  entered: ['Entered', '已登记'],
  sold_out: ['Sold out', '已抢光'],
  too_few_left: ['Too few left', '余量不足'],
  limit_reached: ['At their limit', '已达限购'],
  too_many_holds: ['Too many unpaid holds', '未支付次数过多'],
  not_started: ['Too early', '未开始'],
  ended: ['Too late', '已结束'],
  paused: ['Paused', '已暂停'],
  not_eligible: ['Not eligible', '无参与资格'],
  pass_required: ['No pass', '未通过验证'],
  price_changed: ['Price changed', '价格已变'],
  team_full: ['Team full', '团已满'],
  team_closed: ['Team closed', '团已结束'],
  cancelled: ['Cancelled in the queue', '排队时已取消'],
  already_exists: ['Won by an earlier try', '此前的请求已抢到'],
  key_reused: ['Key used for another claim', '幂等键已用于其他请求'],
  rate_limited: ['Rate limited', '被限流'],
  busy: ['Server busy', '服务繁忙'],
  unavailable: ['Server unavailable', '服务不可用'],
  internal_error: ['Server error', '服务出错'],
  invalid_request: ['Malformed', '请求有误'],
  unauthorized: ['Not logged in', '未登录'],
  forbidden: ['Not allowed', '无权限'],
  not_found: ['Not found', '不存在'],
  wrong_state: ['Not taken in this way', '不支持此参与方式'],
  too_large: ['Too large', '请求过大'],
  captcha_failed: refused,
  stock_in_use: refused,
  refund_too_large: refused,
  cursor_expired: refused,
  version_conflict: refused,
  amount_mismatch: refused,
};

export const nameOfOutcome = (outcome: ClaimOutcome): Text => outcomes[outcome];
