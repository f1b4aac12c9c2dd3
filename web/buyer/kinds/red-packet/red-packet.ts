import type { Explanation } from '../../purchase/refusals.js';
import type { Kind } from '../kind.js';
import { PacketPage } from './packet-page.js';
import type { Packet } from './shares.js';

const empty: Explanation = [
  ['Too slow!', '手慢了'],
  ['Every share has been taken.', '红包已经被领完了。'],
];

export const redPacket: Kind<Packet> = {
  Page: PacketPage,
  restocked: (packet, stock) => ({ ...packet, ...stock }),
  explain: ({ code }) => (code === 'sold_out' ? empty : undefined),
};
