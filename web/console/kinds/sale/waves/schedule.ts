import type { Wave } from '../../../../../src/client/browser.js';
import { decimalsOf } from '../../../../../src/protocol/minor-units.js';
import { moveAlong } from '../../../time-zones.js';
import type { Reader } from '../../../ui/reader.js';
import type { Schedule } from '../../kind.js';
import { rowsOf, type Sale } from '../values.js';
import { readSlots, type Slot } from './daily-slots.js';

const skuIn = ({ values }: Reader, row: number): string => values[`items.${row}.sku`]?.trim() ?? '';

/** What does not divide goes to the first waves, one unit each. */
function splitEvenly(read: Reader, slots: Slot[]): Schedule['waves'] {
  const items = rowsOf(read.values).map((row) => ({
    sku: skuIn(read, row),
    stock: read.integer(`items.${row}.stock`),
  }));
  return slots.map((slot, place) => ({
    ...slot,
    items: items.map(({ sku, stock }) => ({
      sku,
      release: Math.floor((stock + slots.length - 1 - place) / slots.length),
    })),
  }));
}

/** The form may have dropped items, or have another currency. A price then keeps its figure, as a typed one does. */
export function readKept(read: Reader, source: Sale): Wave[] {
  const skus = new Set(rowsOf(read.values).map((row) => skuIn(read, row)));
  const scale = 10 ** (decimalsOf(read.text('currency')) - decimalsOf(source.currency));
  return source.waves.map((wave) => ({
    ...wave,
    items:
      wave.items
        ?.filter(({ sku }) => skus.has(sku))
        .map((entry) => ({ ...entry, price: entry.price && Math.round(entry.price * scale) })) ?? null,
  }));
}

function readMoved(read: Reader, source: Sale): Schedule {
  const startsAt = read.instant('startsAt');
  if (!startsAt) return { startsAt, endsAt: '' };
  const moved = (instant: string): string => moveAlong(instant, source.startsAt, startsAt, read.text('timeZone'));
  const waves = readKept(read, source).map((wave) => ({
    ...wave,
    startsAt: moved(wave.startsAt),
    endsAt: moved(wave.endsAt),
  }));
  // A campaign that was ended early has waves after its end.
  const ends = [moved(source.endsAt), ...waves.map(({ endsAt }) => endsAt)];
  return { startsAt, endsAt: ends.sort().at(-1) as string, waves };
}

export function readSchedule(read: Reader, source: Sale | undefined): Schedule | undefined {
  if (!read.isOn('repeats')) return source && read.isOn('movesWaves') ? readMoved(read, source) : undefined;
  const slots = readSlots(read);
  return {
    startsAt: slots[0]?.startsAt ?? '',
    endsAt: slots.at(-1)?.endsAt ?? '',
    waves: read.values.release === 'evenly' ? splitEvenly(read, slots) : slots,
  };
}
