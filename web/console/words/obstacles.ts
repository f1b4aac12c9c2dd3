import type { Text } from '../../shared/language.js';
import type { Phrases } from './phrases.js';

/** What stands in the way of a change, by the server's words for it. */
export const obstacles: Phrases = [
  [
    /need withOrders/,
    'It has orders, payments or funding. Tick the box to delete them too.',
    '该活动有订单、付款或出资记录，须勾选后才能一并删除。',
  ],
  [
    /it is not over/,
    'It cannot be deleted until it is over. End it or void it first.',
    '活动尚未结束，不能删除。请先结束或作废。',
  ],
  [
    /an order is still held/,
    'It cannot be deleted while an order awaits payment. Wait, or cancel the order.',
    '还有待支付的订单，不能删除。请等待其结束，或取消订单。',
  ],
  [
    /a refund is due/,
    'It cannot be deleted while a refund is due. See the Refunds tab.',
    '还有待退款，不能删除。请查看“退款”页签。',
  ],
  [
    /a share has not been paid out/,
    'It cannot be deleted until every share is paid out.',
    '还有红包未入账，不能删除。',
  ],
  [
    /a team is still open/,
    'It cannot be deleted while a team is open. See the Teams tab.',
    '还有拼团中的团，不能删除。请查看“拼团记录”页签。',
  ],
  [
    /^The item has orders/,
    'It has had orders, so it stays. Take its stock away instead.',
    '该商品已有订单，不能删除。可改为减少其库存。',
  ],
  [
    /^The item has entries/,
    'It has had entries, so it stays. Take its stock away instead.',
    '该商品已有登记记录，不能删除。可改为减少其库存。',
  ],
  [
    /an entry is still waiting|^The line is still being closed/,
    'The line is still being closed. Try again in a moment.',
    '正在结束等待中的登记，请稍后重试。',
  ],
  [
    /^The entries have closed/,
    'Entries have closed, so the time of the draw cannot change.',
    '登记已截止，不能再修改抽签时间。',
  ],
  [
    /its ranking is still being stored/,
    'The ranking of the draw is still being stored. Try again in a moment.',
    '正在保存抽签名次，请稍后重试。',
  ],
  [
    /^A voided campaign cannot be changed/,
    'The campaign is voided, and cannot be changed.',
    '活动已作废，不能再修改。',
  ],
  [
    /^There may be (\d+) keys/,
    'There may be $1 keys at most. Revoke one first.',
    '密钥最多 $1 个，请先吊销不用的密钥。',
  ],
  [
    /^There may be (\d+) operators/,
    'There may be $1 operators at most. Remove one first.',
    '成员最多 $1 位，请先移除不再需要的成员。',
  ],
  [
    /^There may be (\d+) subscriptions/,
    'There may be $1 subscriptions at most. Delete one first.',
    '订阅最多 $1 个，请先删除不用的订阅。',
  ],
  [/^An audience has (\d+) buyers/, 'An audience has $1 buyers at most.', '每个人群最多 $1 位买家。'],
  [/^A campaign needs one item/, 'A campaign needs one item at least.', '活动至少需要一个商品。'],
  [/kept for the seats/, 'Its units are kept for the seats of open teams.', '该商品的库存已为拼团中的空位预留。'],
  [
    /only item of the wave/,
    'It is the only item of a later wave. Change or drop that wave first.',
    '它是某个后续场次的唯一商品，请先修改或删除该场次。',
  ],
  [
    /^No member of this team has paid/,
    'Nobody in this team has paid, so it cannot form.',
    '该团还没有人付款，无法成团。',
  ],
  [/^The team has failed/, 'The team has failed meanwhile, and cannot form.', '该团已失败，无法成团。'],
];

export const erasureObstacles: Phrases = [
  [/they take part in a campaign/, 'They take part in a campaign that is not over.', '该买家参与的活动尚未结束。'],
  [/an order of theirs is still held/, 'An order of theirs awaits payment.', '该买家还有待支付的订单。'],
  [/a share of theirs/, 'A share of theirs has not been paid out.', '该买家还有红包未入账。'],
  [/a refund is due to them/, 'A refund is due to them.', '该买家还有待退款。'],
  [/a team of theirs/, 'A team of theirs is still open.', '该买家所在的团仍在拼团中。'],
  [/an entry of theirs/, 'An entry of theirs is still waiting.', '该买家还有等待中的登记。'],
];

export const notErased = ([english, chinese]: Text, campaignIds: string[] = []): Text => [
  `They cannot be erased yet. ${english} Campaigns in the way: ${campaignIds.join(', ')}.`,
  `暂时无法清除。${chinese}涉及的活动：${campaignIds.join('、')}。`,
];
