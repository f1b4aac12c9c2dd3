import { type Client, type Item, type ShownCampaign, type ShownWave, type Team, unwrap } from 'onrush/client';
import type { User } from '../accounts.js';

export type Sale = Exclude<ShownCampaign, { kind: 'red_packet' }>;

export interface PricedItem extends Item {
  /** What this user pays for one. */
  amount: number;
}

/** The present wave, or else the next. One who joins a team may buy in any wave from the team's on. */
function wavesFor({ waves, wave, nextWave }: Sale, team: Team | undefined): ShownWave[] {
  const shown = wave ?? nextWave;
  if (!team) return shown ? [shown] : [];
  return waves.filter(({ startsAt, endsAt }) => endsAt > team.createdAt && Date.parse(startsAt) <= Date.now());
}

/**
 * The items that are on sale. A wave can replace an item's `price`, and a discount can be for members or for a team's
 * leader alone. A quote tells what is really paid, and items with the same prices share one.
 */
export function pricedFor(onrush: Client, { id: buyerId }: User, sale: Sale, team?: Team): Promise<PricedItem[]> {
  const waves = wavesFor(sale, team);
  const hasDiscount = sale.discount || (sale.kind === 'group_buy' && sale.leaderDiscount);
  const quotes = new Map<string, Promise<number>>();
  const quote = async (sku: string) => unwrap(await onrush.quote(sale.id, { buyerId, sku, teamId: team?.id })).amount;
  const priced = sale.items.flatMap((item) => {
    const inWaves = waves.map(({ items }) => (items ? items.find(({ sku }) => sku === item.sku) : { price: null }));
    const prices = sale.waves.length > 0 ? inWaves.map((entry) => entry && (entry.price ?? item.price)) : [item.price];
    const [price, ...others] = prices.filter((one) => one !== undefined);
    if (price === undefined) return [];
    if (!hasDiscount && others.length === 0) return Promise.resolve({ ...item, amount: price });
    const amount = quotes.get(prices.join()) ?? quote(item.sku);
    quotes.set(prices.join(), amount);
    return amount.then((paid) => ({ ...item, amount: paid }));
  });
  return Promise.all(priced);
}
