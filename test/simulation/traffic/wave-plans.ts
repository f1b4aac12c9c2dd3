import type { CampaignEdit } from '../../../src/protocol/campaign-requests.js';
import type { NewWave } from '../../../src/protocol/waves.js';
import type { Random } from '../../support/random.js';
import { type Campaign, countUnits } from '../model/records.js';
import { audienceId, finerLimit, many, price } from './terms.js';

/** With the units that one wave may release. */
type Offer = { sku: string; stock: number };

function waveTerms(random: Random, offers: Offer[]): Partial<NewWave> {
  const chosen = random.shuffle(offers).slice(0, random.between(1, Math.min(4, offers.length)));
  const items = chosen.map(({ sku, stock }) => ({
    sku,
    ...random.someOf(70, { release: random.pick([stock, random.between(0, stock)]) }),
    ...random.someOf(25, { price: price(random) }),
  }));
  return {
    ...random.someOf(70, { items }),
    ...random.someOf(40, { perBuyerLimit: finerLimit(random) }),
    ...random.someOf(12, { audienceId: audienceId(random) }),
  };
}

/** Some adjoin, and some follow a gap. The ids that the shop gives are the same in every campaign. */
export function newWaves(random: Random, from: number, offers: Offer[], count: number, before = 0): NewWave[] {
  const shares = offers.map(({ sku, stock }) => ({ sku, stock: Math.floor(stock / Math.min(count, 8)) }));
  let endsAt = from;
  return Array.from({ length: count }, (_, place) => {
    const startsAt = endsAt + (place > 0 ? random.pick([0, 0, 0, 500, 2000]) : 0);
    endsAt = startsAt + random.pick(count >= many ? [1000, 3000] : [2000, 5000, 10_000, 20_000]);
    // Each wave's terms may make the list impossible, so a long one has few.
    const terms = random.percent(800 / count) && waveTerms(random, shares);
    return { startsAt, endsAt, ...terms, ...random.someOf(20, { id: `wave-${before + place}` }) };
  });
}

/** Sends the list back with one change, mostly to a wave that may have it. */
export function editOfWaves(random: Random, campaign: Campaign): CampaignEdit {
  const { settings, world } = campaign;
  const offers = campaign.items.map((item) => ({ sku: item.sku, stock: countUnits(campaign, item).available }));
  const waves: NewWave[] = campaign.waves.map(({ id, started: _, ...wave }) => ({
    ...wave,
    ...random.someOf(70, { id }),
  }));
  const later = waves.filter(({ startsAt }) => startsAt > world.now);
  const chosen = random.pickRecent(later.length > 0 && random.percent(85) ? later : waves);
  const present = waves.findLast(({ startsAt }) => startsAt <= world.now);
  switch (chosen && random.weighted({ add: 6, drop: 2, change: 4, move: 1, moveEnd: 3, clear: 1, spoil: 1 })) {
    case 'drop':
      return { waves: waves.filter((wave) => wave !== chosen) };
    case 'clear':
      return { waves: null };
    case 'change':
      Object.assign(chosen as NewWave, waveTerms(random, offers));
      break;
    case 'move':
      (chosen as NewWave).startsAt += random.pick([-500, -1, 500]);
      break;
    case 'moveEnd':
      if (present) present.endsAt = random.pick([world.now, world.now + 500, present.endsAt + 500]);
      break;
    case 'spoil':
      Object.assign(
        chosen as NewWave,
        random.pick([{ items: [] }, { items: [{ sku: 'none' }] }, { id: waves[0]?.id }]),
      );
      break;
    default: {
      const from = Math.max(waves.at(-1)?.endsAt ?? settings.startsAt, world.now + random.pick([-500, 0, 1000]));
      waves.push(...newWaves(random, from, offers, random.pick([1, 1, 2]), waves.length));
    }
  }
  const endsAt = Math.max(settings.endsAt, ...waves.map((wave) => wave.endsAt));
  return { waves: random.percent(20) ? random.shuffle(waves) : waves, ...random.someOf(90, { endsAt }) };
}
