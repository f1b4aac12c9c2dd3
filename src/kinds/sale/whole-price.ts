import { isDeepStrictEqual } from 'node:util';
import type { Discount } from '../../protocol/discounts.js';
import { invalidField, type Refusal } from '../../protocol/problems.js';
import type { Terms } from '../../rules/campaigns/campaign.js';
import type { Item } from '../../rules/campaigns/item.js';
import { takesWholePrice } from './discounts.js';

// Only a discount or a price that is new is judged, so that a stored pair stands in the way of no other edit.

type Discounted = Terms & { discount?: Discount | null };

export function refuseDiscount(
  { discount }: Discounted,
  items: Iterable<Item>,
  present?: Discounted,
): Refusal | undefined {
  if (!discount || isDeepStrictEqual(discount, present?.discount)) return undefined;
  const item = [...items].find(({ price }) => takesWholePrice(price, discount));
  return item && invalidField('discount', `would take the whole price of ${JSON.stringify(item.sku)}`);
}

export function refusePrice({ discount }: Discounted, price: number | undefined, present?: Item): Refusal | undefined {
  if (!discount || price === undefined || price === present?.price || !takesWholePrice(price, discount))
    return undefined;
  return invalidField('price', "is so low that the campaign's discount would take all of it");
}
