import { type Command, plainAttempt } from '../command.js';

const crowd = 130;

/** Five sales that fall due together get slices of 100 holds, so the first of them takes its sweeper two batches. */
export function crowdedSales(now: number): Command[] {
  const sale = { title: 'Crowded', currency: 'CNY', startsAt: now, endsAt: now + 1000 };
  const items = [{ sku: 'a', price: 100, stock: crowd }];
  const creations = [1, 2, 3, 4, 5].map((serial): Command => {
    const id = `crowded-${serial}`;
    return { type: 'create', campaignId: id, key: null, request: { ...sale, id, kind: 'flash_sale', items } };
  });
  const attempts = Array.from({ length: crowd }, (_, place) => plainAttempt(`buyer-${place}`));
  return [...creations, { type: 'bulk', campaignId: 'crowded-1', attempts }];
}
