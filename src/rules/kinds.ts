import type { CampaignKind } from '../protocol/campaigns.js';
import { flashSale } from './flash-sale/flash-sale.js';
import { groupBuy } from './group-buy/group-buy.js';
import type { Kind } from './kind.js';
import { redPacket } from './red-packet/red-packet.js';

const kinds = { flash_sale: flashSale, red_packet: redPacket, group_buy: groupBuy } satisfies Record<
  CampaignKind,
  unknown
>;

/** A campaign's terms are always those of its kind, which the types cannot say. */
export const kindOf = ({ kind }: { kind: CampaignKind }): Kind => kinds[kind] as unknown as Kind;
