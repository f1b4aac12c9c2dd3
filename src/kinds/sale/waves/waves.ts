import { Refusal } from '../../../protocol/problems.js';
import { toTimestamp } from '../../../protocol/time.js';
import type { NewWave } from '../../../protocol/waves.js';
import type { Book } from '../../../rules/book.js';
import type { Module, Opening } from '../../../rules/kind.js';
import { countRevenue, countSale } from '../../../rules/orders/transitions.js';
import { countUnits } from '../../../rules/stock.js';
import type { SaleName, SaleTerms } from '../terms.js';
import { refuseDiscountsIn } from '../whole-price.js';
import { planWaves, requestOf } from './plan-waves.js';
import {
  itemsBySku,
  timelineOf,
  unitsIn,
  type Wave,
  waveById,
  waveRecords,
  wavesOfCampaign,
  waveView,
} from './wave.js';
import { waveChecks } from './wave-checks.js';

function start(book: Book, wave: Wave): void {
  wave.started = true;
  for (const entry of wave.items ?? []) countUnits(book, book.itemOf(entry), 'unreleased', -entry.release);
  book.batch.announce('wave.started', { campaignId: wave.campaignId, ...waveView(wave) });
}

function openingOf(book: Book<SaleTerms>, joined: boolean): Opening | undefined {
  const { all, begun, present, later } = timelineOf(book);
  const wave = present ?? later[0] ?? begun.at(-1);
  if (!wave) return undefined;
  const adjoins = (place: number): boolean => joined && place > 0 && all[place]?.startsAt === all[place - 1]?.endsAt;
  let first = all.indexOf(wave);
  let last = first;
  while (adjoins(first)) first--;
  while (adjoins(last + 1)) last++;
  const { id, startsAt } = all[first] as Wave;
  const nextAt = later[0] && toTimestamp(later[0].startsAt);
  return {
    id: first > 0 ? id : undefined,
    startsAt,
    endsAt: Math.min((all[last] as Wave).endsAt, book.campaign.endsAt),
    skus: itemsBySku(wave),
    nextAt,
  };
}

/** An item that is being deleted leaves the waves too, unless that would leave one of them with nothing to sell. */
export function withdrawFromWaves(book: Book<SaleTerms>, sku: string): Refusal | undefined {
  const naming = timelineOf(book).all.filter((wave) => itemsBySku(wave)?.has(sku));
  const emptied = naming.find(({ started, items }) => !started && items?.length === 1);
  if (emptied)
    return new Refusal('wrong_state', `It is the only item of the wave ${emptied.id}. Change or drop that first.`, {
      state: 'in_use',
    });
  for (const wave of naming) {
    wave.items = wave.items?.filter((entry) => entry.sku !== sku) ?? null;
    wave.units = unitsIn(wave);
  }
  return undefined;
}

/** Stretches of a sale, each with its own items, prices, limit and audience. They share the stock. */
export const waves: Module<SaleTerms, SaleName> = {
  records: [waveRecords],
  parts: (terms) => (!terms || terms.waves ? [wavesOfCampaign] : []),
  checks: waveChecks,
  editable: ['waves'],
  toRequest: (book) => ({ waves: timelineOf(book).all.map(requestOf) }),
  opening: openingOf,

  revise(request, after, items, book) {
    const change = planWaves(request, after, items, book);
    if (change instanceof Refusal || !book) return change;
    // Waves that are planned anew have been judged, but not those that have started.
    const kept = timelineOf(book).all.filter(({ endsAt, started }) => endsAt > book.now && (started || !change));
    const prices = kept.flatMap((wave) =>
      (wave.items ?? []).flatMap(({ sku, price }) => (price === null ? [] : { sku, price })),
    );
    return refuseDiscountsIn(after.terms, prices, book.campaign.terms) ?? change;
  },

  audiencesIn: ({ waves }: { waves?: Pick<NewWave, 'audienceId'>[] | null }) =>
    (waves ?? []).map(({ audienceId }, place) => [`waves.${place}.audienceId`, audienceId]),

  /** One wave that lasts, with the limit of the next. */
  copy({ wave, nextWave }) {
    const model = wave ?? nextWave;
    return model ? { waves: [{ startsAt: 0, endsAt: Date.UTC(4000, 0), perBuyerLimit: model.perBuyerLimit }] } : {};
  },

  view(book) {
    const { all, present, later } = timelineOf(book);
    const shown = (wave: Wave | undefined) => (wave ? waveView(wave) : null);
    return { waves: all.map(waveView), wave: shown(present), nextWave: shown(later[0]) };
  },

  hints(book) {
    const { all, present, later } = timelineOf(book);
    const audienceId = (present ?? later[0])?.audienceId;
    return {
      audienceIds: audienceId ? [audienceId] : [],
      countsUnits: all.some(({ perBuyerLimit }) => perBuyerLimit !== null),
    };
  },

  advance(book) {
    for (const wave of timelineOf(book).all) {
      if (wave.started || wave.startsAt >= book.campaign.endsAt) continue;
      if (wave.startsAt <= book.now) start(book, wave);
      else book.noteDeadline(wave.startsAt);
    }
  },

  afterMove(book, order, from) {
    const wave = waveById(book, order.waveId);
    if (!wave) return;
    if (from === undefined) wave.wonOrders++;
    countSale(wave, order);
  },

  afterRefund(book, { waveId }, { amount }) {
    const wave = waveById(book, waveId);
    if (wave) countRevenue(wave, -amount);
  },
};
