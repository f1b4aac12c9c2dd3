import type { Colour, Shape } from './pictures.js';

const products: Record<Shape, [english: string, chinese: string, price: number]> = {
  headphones: ['headphones', '耳机', 19_900],
  lamp: ['lamp', '台灯', 8900],
  bag: ['tote bag', '帆布包', 4900],
  mug: ['mug', '马克杯', 2900],
  bottle: ['flask', '保温杯', 6900],
  shirt: ['T-shirt', 'T 恤', 5900],
};

const colours: Record<Colour, [english: string, chinese: string]> = {
  navy: ['Navy', '藏青'],
  red: ['Red', '红色'],
  green: ['Green', '绿色'],
  yellow: ['Yellow', '黄色'],
  violet: ['Violet', '紫色'],
  pink: ['Pink', '粉色'],
};

const goods = Object.entries(colours).flatMap(([colour, inWords]) =>
  Object.entries(products).map(([shape, [english, chinese, price]]) => ({
    sku: `${shape}-${colour}`,
    title: `${inWords[0]} ${english} ${inWords[1]}${chinese}`,
    price,
  })),
);

export const eventSkus = goods.map(({ sku }) => sku);

export const membersId = 'demo-members';

/** From the start of the demo. The first few are short, so that a visitor sees them turn. */
// biome-ignore format: one row reads best
const waveMinutes = [[0, 4], [4, 9], [10, 14], [15, 20], [30, 80], [90, 140], [150, 260], [270, 440], [450, 700]] as const;

/** The crowd soon takes the few of the dearest product. */
const releaseOf = (sku: string): number => (sku.startsWith('headphones') ? 2 : 30);

/** The items and waves of a whole event. Its first wave is members' early access, to half of the items at a lower price. */
export function eventFrom(now: number, demoUrl: string) {
  const at = (minutes: number): string => new Date((Math.floor(now / 60_000) + minutes) * 60_000).toISOString();
  const waves = waveMinutes.map(([from, to], place) => ({
    startsAt: at(from),
    endsAt: at(to),
    ...(place === 0
      ? {
          audienceId: membersId,
          perBuyerLimit: 2,
          items: goods
            .slice(0, goods.length / 2)
            .map(({ sku, price }) => ({ sku, release: releaseOf(sku), price: price - 1000 })),
        }
      : { items: goods.map(({ sku }) => ({ sku, release: releaseOf(sku) })) }),
  }));
  const items = goods.map((item) => ({
    ...item,
    imageUrl: `${demoUrl}/${item.sku}.svg`,
    listPrice: item.price * 2,
    stock: releaseOf(item.sku) * waves.filter((wave) => wave.items.some(({ sku }) => sku === item.sku)).length,
    perBuyerLimit: item.sku.startsWith('headphones') ? 1 : 2,
  }));
  return { startsAt: at(0), items, waves };
}
