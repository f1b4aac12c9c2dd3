import type { ShownWave } from '../../../../src/client/browser.js';
import { count } from '../../../shared/figures.js';
import type { Text } from '../../../shared/language.js';
import { atTime } from '../../times.js';
import type { Sale } from './sale.js';
import type { Listing } from './shelf.js';

export const moreAt = ({ startsAt }: ShownWave): Text => [`More ${atTime(startsAt)}`, `${atTime(startsAt)} 补货`];

export const onSaleAt = ({ startsAt }: ShownWave): Text => [`On sale ${atTime(startsAt)}`, `${atTime(startsAt)} 开抢`];

/** Why the item cannot be had at once, if it cannot. */
export function absenceOf({ when, wave, more, available, held }: Listing): Text | undefined {
  if (when === 'over') return ['No longer on sale', '已停售'];
  if (available > 0) return when === 'later' ? onSaleAt(wave as ShownWave) : undefined;
  if (more) return moreAt(more);
  return held > 0 ? ['All reserved', '已被抢订'] : ['Sold out', '缺货'];
}

/** The campaign's, the wave's and the item's, but for any that a wider one makes idle. */
export function limitsOf(sale: Sale, wave: ShownWave | undefined, item: Listing | undefined): Text[] {
  const limits: [number | null | undefined, (most: string) => Text][] = [
    [sale.perBuyerLimit, (most) => [`Limit ${most} per person`, `每人限购 ${most} 件`]],
    [wave?.perBuyerLimit, (most) => [`Limit ${most} in this wave`, `本场限购 ${most} 件`]],
    [item?.perBuyerLimit, (most) => [`Limit ${most} of this item`, `本商品限购 ${most} 件`]],
  ];
  return limits.flatMap(([most, say], place) =>
    most && limits.slice(0, place).every(([wider]) => !wider || wider > most) ? [say(count(most))] : [],
  );
}

const identityNames = new Map<string, Text>([
  ['phone', ['phone number', '手机号']],
  ['email', ['email address', '邮箱']],
  ['device', ['device', '设备']],
  ['address', ['address', '收货地址']],
]);

/** The shop chooses the names, so any other is put in general words. */
export function identityWords(names: string[]): Text {
  const words = [...new Set(names.map((name) => identityNames.get(name)))].map(
    (known): Text => known ?? ['account details', '身份信息'],
  );
  return [words.map(([english]) => english).join(' or '), words.map(([, chinese]) => chinese).join('或')];
}
