import type { Campaign, FileItems } from '../../../../src/client/browser.js';
import { toDecimal } from '../../../../src/protocol/minor-units.js';
import { t } from '../../../shared/language.js';
import { dayAfter, timeZone, toWallClock } from '../../time-zones.js';
import { inMinutes, onIf, type Values } from '../../ui/reader.js';

export type FileItem = FileItems['items'][number];

export const itemValues = (item: FileItem, currency: string, prefix = ''): Values => ({
  [`${prefix}sku`]: item.sku,
  [`${prefix}title`]: item.title ?? '',
  [`${prefix}listPrice`]: item.listPrice === null ? '' : toDecimal(item.listPrice, currency),
  [`${prefix}price`]: toDecimal(item.price, currency),
  [`${prefix}stock`]: String(item.stock),
});

/** `items` holds the number of rows. */
export const itemRows = (items: FileItem[], currency: string): Values =>
  Object.assign(
    { items: String(items.length) },
    ...items.map((item, row) => itemValues(item, currency, `items.${row}.`)),
  );

export const rowsOf = (values: Values): number[] => Array.from({ length: Number(values.items ?? 0) }, (_, row) => row);

const restrictionValues = (restricts: string[]): Values =>
  Object.fromEntries(
    ['view', 'join', 'discount'].map((one) => [`audience.restricts.${one}`, onIf(restricts.includes(one))]),
  );

/** The next full hour, for an hour. */
export function freshTimes(): Values {
  const zone = timeZone();
  const hour = (ahead: number): string => `${toWallClock(Date.now() + ahead * 3_600_000, zone).slice(0, 13)}:00`;
  const firstDay = dayAfter(hour(0).slice(0, 10));
  return {
    timeZone: zone,
    startsAt: hour(1),
    endsAt: hour(2),
    firstDay,
    lastDay: dayAfter(firstDay, 6),
    slots: '10:00, 20:00',
    slotMinutes: '60',
  };
}

export const blankValues = (): Values => ({
  ...restrictionValues(['join', 'discount']),
  currency: t('USD', 'CNY'),
  listed: 'on',
  'protection.captcha': 'none',
  items: '1',
  perBuyerLimit: '1',
  maxUnpaidHolds: '3',
  payWithinSeconds: '15',
  paymentGraceSeconds: '30',
  intake: 'direct',
  teamSize: '3',
  formWithinSeconds: '1440',
  split: 'random',
});

function valuesOfKind(campaign: Campaign): Values {
  const decimal = (amount: number): string => toDecimal(amount, campaign.currency);
  if (campaign.kind === 'red_packet') {
    const { total, shares, split, minShare, maxShare } = campaign;
    const bounds =
      minShare > 1 || maxShare < total ? { minShare: decimal(minShare), maxShare: decimal(maxShare) } : undefined;
    return { total: decimal(total), shares: String(shares), split, ...bounds };
  }
  const { type = '', ...terms } = campaign.discount ?? {};
  const discount = Object.entries<number>(terms).map(([term, value]) => [
    `discount.${term}`,
    term === 'percent' ? String(value) : decimal(value),
  ]);
  return {
    ...itemRows(campaign.items, campaign.currency),
    ...Object.fromEntries(discount),
    'discount.type': type,
    perBuyerLimit: String(campaign.perBuyerLimit ?? ''),
    maxUnpaidHolds: String(campaign.maxUnpaidHolds ?? ''),
    payWithinSeconds: inMinutes(campaign.payWithinSeconds),
    paymentGraceSeconds: String(campaign.paymentGraceSeconds),
    ...(campaign.kind === 'flash_sale'
      ? { intake: campaign.intake }
      : { teamSize: String(campaign.teamSize), formWithinSeconds: inMinutes(campaign.formWithinSeconds) }),
  };
}

export const valuesOf = (campaign: Campaign, zone: string): Values => ({
  title: campaign.title,
  description: campaign.description ?? '',
  imageUrl: campaign.imageUrl ?? '',
  checkoutUrl: campaign.checkoutUrl ?? '',
  currency: campaign.currency,
  timeZone: zone,
  startsAt: toWallClock(campaign.startsAt, zone),
  endsAt: toWallClock(campaign.endsAt, zone),
  listed: onIf(campaign.listed),
  shopOnly: onIf(campaign.shopOnly),
  'audience.id': campaign.audience?.id ?? '',
  ...restrictionValues(campaign.audience?.restricts ?? ['join', 'discount']),
  'protection.captcha': campaign.protection?.captcha ?? 'none',
  'protection.pass': onIf(campaign.protection?.pass),
  'protection.waitingRoom.admitPerSecond': String(campaign.protection?.waitingRoom?.admitPerSecond ?? ''),
  ...valuesOfKind(campaign),
});
