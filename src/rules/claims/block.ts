import { defineLookup, defineRecord } from '../records/record-type.js';

/** A block belongs to no campaign. A batch only reads it. */
export const blocks = defineRecord(
  'onrush_blocks',
  { buyerId: 'key', id: 'key', reason: 'text?', createdAt: 'integer' },
  { key: ['buyerId'], campaign: 'buyerId' },
);

export const blockOfBuyer = defineLookup(blocks, { by: ['buyerId'] });
