import type { FieldError, Wave } from '../../../../../src/client/browser.js';
import { toDecimal } from '../../../../../src/protocol/minor-units.js';
import { timeZone, toWallClock } from '../../../time-zones.js';
import { onIf, type Reader, type Values } from '../../../ui/reader.js';
import type { Sale } from '../values.js';

/** One that is not stored yet has no id. */
export type PlannedWave = Omit<Wave, 'id'> & { id?: string };

/** An item's fields are named by its SKU, as its place in the wave depends on what else is ticked. */
export function waveValues(wave: PlannedWave, currency: string): Values {
  const entries = (wave.items ?? []).flatMap(({ sku, release, price }) => [
    [`sku.${sku}`, 'on'],
    [`release.${sku}`, release ? String(release) : ''],
    [`price.${sku}`, price === null ? '' : toDecimal(price, currency)],
  ]);
  return {
    currency,
    timeZone: timeZone(),
    startsAt: toWallClock(wave.startsAt, timeZone()),
    endsAt: toWallClock(wave.endsAt, timeZone()),
    audienceId: wave.audienceId ?? '',
    perBuyerLimit: String(wave.perBuyerLimit ?? ''),
    choosesItems: onIf(wave.items !== null),
    ...Object.fromEntries(entries),
  };
}

/** A time that is left alone stays to the millisecond, and may be one that the zone's clocks show twice. */
export const readTime = (read: Reader, name: 'startsAt' | 'endsAt', wave: PlannedWave): string =>
  read.values[name] === toWallClock(wave[name], timeZone()) ? wave[name] : read.instant(name);

export function readWave(read: Reader, wave: PlannedWave, { items, status }: Sale): PlannedWave {
  const startsAt = readTime(read, 'startsAt', wave);
  const isNewStart = !wave.id || startsAt !== wave.startsAt;
  // It would open at once, and could then be neither changed nor dropped.
  if (status !== 'draft' && isNewStart && Date.parse(startsAt) <= Date.now())
    read.refuse('startsAt', ['This time has passed. Choose a later one.', '该时间已过，请选择更晚的时间。'], '');
  const readEntries = (): Wave['items'] =>
    items
      .filter(({ sku }) => read.isOn(`sku.${sku}`))
      .map(({ sku }) => ({
        sku,
        release: read.optional(`release.${sku}`, read.integer) ?? 0,
        price: read.optional(`price.${sku}`, read.money),
      }));
  return {
    id: wave.id,
    startsAt,
    endsAt: readTime(read, 'endsAt', wave),
    audienceId: read.optional('audienceId', read.text),
    perBuyerLimit: read.optional('perBuyerLimit', read.integer),
    items: read.isOn('choosesItems') ? readEntries() : null,
  };
}

/** The whole list is sent, and the server may blame a later wave for an overlap or a release that `own` brings about. */
export function besideField(error: FieldError, sent: PlannedWave[], own: PlannedWave): FieldError {
  const [list, place, field, entry, part] = error.path.split('.');
  const blamed = sent[Number(place)];
  if (list !== 'waves' || !blamed || !field) return error;
  const sku = blamed.items?.[Number(entry)]?.sku;
  if (own.items?.some((one) => one.sku === sku) && part !== 'sku') return { ...error, path: `${part}.${sku}` };
  if (blamed === own) return { ...error, path: field };
  return error.message.startsWith('overlaps') ? { ...error, path: 'endsAt' } : error;
}
