import type { JSX } from 'preact';
import { ItemRows } from './item-rows.js';
import { Preview } from './preview.js';
import { Basics, FinerPoints, PacketTerms, SaleRules, type Sort, When, Who } from './sections.js';

export function CampaignFields(sort: Sort): JSX.Element {
  const isPacket = sort.kind === 'red_packet';
  return (
    <div class="with-aside">
      <div class="stack">
        <Basics {...sort} />
        <When {...sort} />
        {sort.isNew && (isPacket ? <PacketTerms /> : <ItemRows />)}
        {!isPacket && <SaleRules {...sort} />}
        <Who {...sort} />
        {!isPacket && <FinerPoints {...sort} />}
      </div>
      <div class="aside">
        <Preview {...sort} />
      </div>
    </div>
  );
}
