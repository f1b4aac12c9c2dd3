import { isDeepStrictEqual } from 'node:util';
import type { CampaignEdit } from '../../../protocol/campaign-requests.js';
import { invalidField, Refusal } from '../../../protocol/problems.js';
import { toTimestamp } from '../../../protocol/time.js';
import type { NewWave } from '../../../protocol/waves.js';
import type { Book } from '../../../rules/book.js';
import type { Campaign } from '../../../rules/campaigns/campaign.js';
import { availableOf, type Item } from '../../../rules/campaigns/item.js';
import type { Change } from '../../../rules/kind.js';
import { countUnits, spareUnits } from '../../../rules/stock.js';
import type { SaleTerms } from '../terms.js';
import { takesWholePriceIn } from '../whole-price.js';
import { byStart, forgetTimeline, timelineOf, unitsIn, type Wave, waveRecords, wavesOfCampaign } from './wave.js';

type Terms = Pick<Wave, 'startsAt' | 'endsAt' | 'audienceId' | 'perBuyerLimit' | 'items'>;

/** A wave as it is asked for, with its place in the request and the stored wave that it stands for. */
interface Asked extends Terms {
  id: string | undefined;
  place: number;
  stored: Wave | undefined;
}

const termsOf = ({ startsAt, endsAt, audienceId = null, perBuyerLimit = null, items }: NewWave): Terms => ({
  startsAt,
  endsAt,
  audienceId,
  perBuyerLimit,
  items: items?.map(({ sku, release, price = null }) => ({ sku, release: release ?? 0, price })) ?? null,
});

const fault = ({ place }: Asked, field: string, message: string): Refusal =>
  invalidField(`waves.${place}.${field}`, message);

const nameOf = ({ id, startsAt }: Pick<Asked, 'id' | 'startsAt'>): string =>
  `the wave ${id === undefined ? '' : `${id} `}at ${toTimestamp(startsAt)}`;

/** One without an id stands for the stored wave that starts at the same time, unless another names that. */
function match(requested: NewWave[], stored: Wave[]): Asked[] {
  const unnamed = stored.filter(({ id }) => !requested.some((wave) => wave.id === id));
  return requested.map((wave, place) => {
    const same = wave.id
      ? stored.find(({ id }) => id === wave.id)
      : unnamed.find(({ startsAt }) => startsAt === wave.startsAt);
    return { ...termsOf(wave), id: wave.id ?? same?.id, place, stored: same };
  });
}

function refuseTimes(waves: Asked[], { startsAt, endsAt }: Campaign, keepsWindow: boolean): Refusal | undefined {
  for (const [index, wave] of waves.entries()) {
    const before = waves[index - 1];
    if (wave.endsAt <= wave.startsAt) return fault(wave, 'endsAt', 'must be after startsAt');
    if (before && wave.startsAt < before.endsAt) return fault(wave, 'startsAt', `overlaps ${nameOf(before)}`);
    if (wave.id && waves.findIndex(({ id }) => id === wave.id) < index)
      return fault(wave, 'id', 'is used by another wave');
    if (!keepsWindow) continue;
    if (wave.startsAt < startsAt)
      return fault(wave, 'startsAt', `is before the campaign starts, at ${toTimestamp(startsAt)}`);
    if (wave.endsAt > endsAt) return fault(wave, 'endsAt', `is after the campaign ends, at ${toTimestamp(endsAt)}`);
  }
  return undefined;
}

function refuseChangeOfStarted(waves: Asked[], book: Book<SaleTerms>): Refusal | undefined {
  for (const stored of timelineOf(book).all.filter(({ started }) => started)) {
    const wave = waves.find((asked) => asked.stored === stored);
    if (!wave) return invalidField('waves', `must keep ${nameOf(stored)}, which has started`);
    const fixed = ['startsAt', 'audienceId', 'perBuyerLimit', 'items'] as const;
    const changed = fixed.find((field) => !isDeepStrictEqual(wave[field], stored[field]));
    if (changed) return fault(wave, changed, 'cannot change, as the wave has started');
    if (wave.endsAt !== stored.endsAt && stored.endsAt <= book.now)
      return fault(wave, 'endsAt', 'cannot change, as the wave is over');
  }
  return undefined;
}

/** Gives what is to be kept back of each item. */
function sumReleases(waves: Asked[], terms: SaleTerms, items: Item[]): Map<string, number> | Refusal {
  const bySku = new Map(items.map((item) => [item.sku, item]));
  const sums = new Map<string, number>();
  for (const wave of waves.filter(({ stored }) => !stored?.started)) {
    if (wave.items?.length === 0) return fault(wave, 'items', 'must name an item, or be left out');
    const seen = new Set<string>();
    for (const [place, { sku, release, price }] of (wave.items ?? []).entries()) {
      const [item, name] = [bySku.get(sku), JSON.stringify(sku)];
      if (!item) return fault(wave, `items.${place}.sku`, `names no item of the campaign: ${name}`);
      if (seen.has(sku)) return fault(wave, `items.${place}.sku`, `is used by an earlier item: ${name}`);
      seen.add(sku);
      if (price !== null && takesWholePriceIn(terms, price))
        return fault(wave, `items.${place}.price`, `is so low that the campaign's discount would take all of ${name}`);
      const sum = (sums.get(sku) ?? 0) + release;
      const most = item.unreleased + availableOf(item);
      if (sum > most)
        return fault(
          wave,
          `items.${place}.release`,
          `takes the releases of ${name} past the ${most} units that it has`,
        );
      sums.set(sku, sum);
    }
  }
  return sums;
}

/** Items may stand in for each other in an empty seat, so their releases are judged together. */
function refuseUnitsOfSeats(book: Book, waves: Asked[], unreleased: Map<string, number>): Refusal | undefined {
  const riseOf = (item: Item): number => (unreleased.get(item.sku) ?? 0) - item.unreleased;
  const judged = new Set<Item>();
  const unitsOf = (item: Item): number => availableOf(item) - (judged.has(item) || riseOf(item) < 0 ? riseOf(item) : 0);
  for (const wave of waves.filter(({ stored }) => !stored?.started).reverse()) {
    for (const [place, entry] of (wave.items ?? []).entries()) {
      const item = book.itemOf(entry);
      if (entry.release === 0 || judged.has(item) || riseOf(item) <= 0) continue;
      if (spareUnits(book, item, riseOf(item), unitsOf) < riseOf(item))
        return fault(wave, `items.${place}.release`, `takes units of ${JSON.stringify(item.sku)} that open teams need`);
      judged.add(item);
    }
  }
  return undefined;
}

function store(book: Book<SaleTerms>, waves: Asked[], before: Wave[], unreleased: Map<string, number>): void {
  const { batch, campaign } = book;
  batch.records.expectNone(wavesOfCampaign, { campaignId: campaign.id });
  for (const wave of before) if (!waves.some(({ stored }) => stored === wave)) batch.records.remove(waveRecords, wave);
  for (const { id = batch.newId(), place: _, stored, ...terms } of waves) {
    const sales = { wonOrders: 0, paidOrders: 0, revenue: 0, stamp: 0, units: unitsIn(terms) };
    if (!stored) book.add(waveRecords, { campaignId: campaign.id, id, started: false, ...terms, ...sales });
    else if (isChanged(terms, stored)) Object.assign(stored, terms, { units: unitsIn(terms) });
  }
  for (const item of book.items.values())
    countUnits(book, item, 'unreleased', (unreleased.get(item.sku) ?? 0) - item.unreleased);
  forgetTimeline(book);
}

const isChanged = (terms: Terms, stored: Wave | undefined): boolean =>
  (['startsAt', 'endsAt', 'audienceId', 'perBuyerLimit', 'items'] as const).some(
    (field) => !isDeepStrictEqual(terms[field], stored?.[field]),
  );

export const requestOf = ({ id, startsAt, endsAt, audienceId, perBuyerLimit, items }: Wave): NewWave => ({
  id,
  startsAt,
  endsAt,
  audienceId,
  perBuyerLimit,
  items,
});

/** `waves` replaces the whole list. Without it, the stored ones must still fit the window. */
export function planWaves(
  request: CampaignEdit,
  after: Campaign<SaleTerms>,
  items: Item[],
  book?: Book<SaleTerms>,
): Refusal | Change<SaleTerms> | undefined {
  const before = book ? timelineOf(book).all : [];
  const waves = match(request.waves === undefined ? before.map(requestOf) : (request.waves ?? []), before).sort(
    byStart,
  );
  const { waves: _, ...terms } = after.terms;
  after.terms = waves.length > 0 ? { ...terms, waves: true } : terms;
  const isSame = waves.length === before.length && waves.every((wave) => !isChanged(wave, wave.stored));
  // A campaign can always be ended. The waves that it cuts off never start.
  const isCutShort = isSame && book !== undefined && after.endsAt <= book.now;
  const refusal = refuseTimes(waves, after, !isCutShort) ?? (book && refuseChangeOfStarted(waves, book));
  if (refusal || isSame) return refusal;
  const unreleased = sumReleases(waves, after.terms, items);
  if (unreleased instanceof Refusal) return unreleased;
  return (book && refuseUnitsOfSeats(book, waves, unreleased)) ?? ((into) => store(into, waves, before, unreleased));
}
