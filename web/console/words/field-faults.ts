import { type FieldError, RefusalError } from '../../../src/client/browser.js';
import type { Text } from '../../shared/language.js';
import { type Phrases, translate } from './phrases.js';

/** The server's words about a field, in the terms of a form. */
export const fieldFaults: Phrases = [
  [/^must be after startsAt/, 'Must be after the start.', '须晚于开始时间。'],
  [
    /^must be before endsAt/,
    'Must be before the end, to leave time to serve the winners.',
    '须早于结束时间，以便为中签者发放。',
  ],
  [
    /^must be before the end of the last wave/,
    'A wave must end after the draw, as winners are served only during a wave.',
    '至少须有一个场次在抽签之后结束，中签者只在场次内获得订单。',
  ],
  [
    /^cannot be put later in a draw/,
    'A draw with a public source cannot be put later, as its number may be out by then.',
    '设有公开值来源的抽签不能推迟，因为届时公开值可能已经公布。',
  ],
  [/^must be in the years/, 'Choose a year from 1970 to 4999.', '年份须在 1970 至 4999 之间。'],
  [
    /^can be changed only in a draft/,
    'This cannot be changed once the campaign is published.',
    '活动发布后不能修改此项。',
  ],
  [/^must be in the future/, 'Must be in the future.', '须晚于当前时间。'],
  [
    /^must be 0, as the campaign is free/,
    'The campaign is free, so every price must be 0.',
    '免费发放的活动，售价须为 0。',
  ],
  [
    /^must be at most (\d+) days before/,
    'A report has $1 days at most. Choose fewer.',
    '报表最多涵盖 $1 天，请缩小日期范围。',
  ],
  [
    /^must be nearer to `to`/,
    'The report would have too many rows. Choose fewer days.',
    '报表行数过多，请缩小日期范围。',
  ],
  [/^must be before `to`/, 'The first day is after the last, or after today.', '开始日期晚于结束日期或今天。'],
  [/^must be an ISO 4217/, 'Choose a currency that is in use.', '请选择现行的币种。'],
  [/^names no audience/, 'This audience does not exist. Choose another.', '该人群不存在，请重新选择。'],
  [/^would take the whole price of (.*)/, 'It would take the whole price of $1.', '优惠会抵扣 $1 的全部售价。'],
  [
    /^is so low that .* all of (?!it$)(.+)/,
    'The discount would take the whole price of $1.',
    '优惠会抵扣 $1 的全部售价。',
  ],
  [/^overlaps /, 'It overlaps another wave.', '与其他场次的时间重叠。'],
  [/^is before the campaign starts/, 'A wave cannot start before the campaign does.', '场次不能早于活动的开始时间。'],
  [/^is after the campaign ends/, 'A wave cannot end after the campaign does.', '场次不能晚于活动的结束时间。'],
  [
    /^(?:cannot change, as the wave has|must keep )/,
    'The wave has started, so only its end can change.',
    '该场次已开始，只能修改结束时间。',
  ],
  [/^cannot change, as the wave is over/, 'The wave is over, and cannot change.', '该场次已结束，不能修改。'],
  [/^must name an item/, 'Choose at least one item.', '请至少选择一个商品。'],
  [/^names no item of the campaign: (.*)/, 'The campaign has no item $1.', '活动中没有商品 $1。'],
  [
    /^takes the releases of (.*) past/,
    'The waves together release more of $1 than it has left.',
    '各场次放量合计超出了 $1 的剩余库存。',
  ],
  [/^takes units of (.*) that open teams/, 'Open teams need these units of $1.', '$1 的这部分库存已为拼团中的团预留。'],
  [
    /^must not be more than teamSize, which is (\d+)/,
    'Must not be more than the team size of $1.',
    '不能大于成团人数 $1。',
  ],
  [/^must not name an identity twice/, 'Name each identity once.', '身份名称不能重复。'],
  [/^Too big.*<=(\d+) item/, 'No more than $1 are allowed.', '最多 $1 项。'],
  [/^is so low that/, 'The discount would take all of this price.', '售价过低，会被活动优惠全部抵扣。'],
  [/^is more than the stock of (\d+)/, 'The stock of $1 is too little for one team.', '库存只有 $1 件，不够成一个团。'],
  [/^is too small for/, 'Too little for this many shares.', '金额不足以分成这么多个。'],
  [/^is too large for/, 'More than this many shares can hold.', '超出了这么多个红包可容纳的金额。'],
  [/^must not be less than minShare/, 'Must not be less than the smallest share.', '不能低于单个最低金额。'],
  [/^is used by an earlier item/, 'Another item has this SKU.', '该 SKU 与其他商品重复。'],
  [/^a campaign has (\d+) items at most/, 'A campaign has $1 items at most.', '每个活动最多 $1 个商品。'],
  [/^would take the stock past (\d+)/, 'The stock would be more than $1.', '库存不能超过 $1。'],
  [/^must not be "\."/, 'A SKU cannot be . or ..', 'SKU 不能是“.”或“..”。'],
  [/^must be valid Unicode/, 'This has a character that cannot be stored.', '含有无法保存的字符。'],
  [
    /^amqp needs/,
    'The server has no ONRUSH_AMQP_URL, so it cannot reach RabbitMQ.',
    '服务器未配置 ONRUSH_AMQP_URL，无法使用 RabbitMQ。',
  ],
  [
    /^must be 1 to 200 letters/,
    'Use up to 200 letters, digits, _, ., : or -.',
    '限 200 个以内的字母、数字、_、.、: 或 -。',
  ],
  [
    /^must not be a link-local/,
    'A link-local address, or a cloud’s metadata service, is not allowed.',
    '不能使用链路本地地址或云平台的元数据服务。',
  ],
  [
    /for its password, which stands for the old one/,
    'Type the password again, as the host or the user has changed.',
    '主机或用户名已更改，请重新填写地址中的密码。',
  ],
  [/^must have % written as/, 'Write % as %25 in the user and the password.', '用户名和密码中的 % 须写成 %25。'],
  [
    /^must not start with (.+), which marks/,
    'Must not start with $1, which marks a rehearsal.',
    '不能以 $1 开头，该前缀用于演练。',
  ],
  [
    /^must be the name of a time zone/,
    'The server does not know this time zone. Choose another in your account.',
    '服务器不支持该时区，请在“我的账号”中另选。',
  ],
  [/^must be an http/, 'Must start with http:// or https://.', '须以 http:// 或 https:// 开头。'],
  [/^must be 1 to 64 letters/, 'Use up to 64 letters, digits, _ or -.', '限 64 个以内的字母、数字、_ 或 -。'],
  [/^must be 1 to (\d+) characters/, 'Use 1 to $1 visible characters.', '须为 1 至 $1 个可见字符。'],
  [/^must be (\d+) characters or more/, 'Use $1 characters or more.', '至少 $1 个字符。'],
  [/^is not the present password/, 'This is not your present password.', '当前密码不正确。'],
  [/^Too big.*<=(\d+) char/, 'Use $1 characters at most.', '最多 $1 个字符。'],
  [/^Too big.*<=([\d.]+)/, 'Must be $1 at most.', '不能大于 $1。'],
  [/^Too small.*>=1 item/, 'Choose at least one.', '请至少选择一项。'],
  [/^Too small.*>=([\d.]+)/, 'Must be $1 at least.', '不能小于 $1。'],
];

/** A form has no field for each wave of a list, so the wave is named. */
export function explainField({ path, message }: FieldError): Text {
  const [english, chinese] = translate(fieldFaults, message) ?? [message, `不符合要求（${message}）`];
  const wave = Number(/^waves\.(\d+)/.exec(path)?.[1]) + 1;
  return wave ? [`Wave ${wave}: ${english}`, `第 ${wave} 场：${chinese}`] : [english, chinese];
}

/** A read has no form whose fields could show what is wrong with its filters. */
export function explainQuery(error: unknown): Text | undefined {
  const fault = error instanceof RefusalError ? error.refusal.errors?.[0] : undefined;
  return fault && translate(fieldFaults, fault.message);
}
