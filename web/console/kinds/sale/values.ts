import type { Campaign, FileItems } from '../../../../src/client/browser.js';
import type { Discount } from '../../../../src/protocol/discounts.js';
import { toDecimal } from '../../../../src/protocol/minor-units.js';
import { inMinutes, type Reader, type Values } from '../../ui/reader.js';
import type { Edit } from '../kind.js';

export type Sale = Extract<Campaign, { items: unknown }>;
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

export const saleDefaults: Values = {
  items: '1',
  perBuyerLimit: '1',
  maxUnpaidHolds: '3',
  payWithinSeconds: '15',
  paymentGraceSeconds: '30',
};

export function saleValues(campaign: Sale): Values {
  const { type = '', ...terms } = campaign.discount ?? {};
  const discount = Object.entries<number>(terms).map(([term, value]) => [
    `discount.${term}`,
    term === 'percent' ? String(value) : toDecimal(value, campaign.currency),
  ]);
  return {
    ...itemRows(campaign.items, campaign.currency),
    ...Object.fromEntries(discount),
    'discount.type': type,
    perBuyerLimit: String(campaign.perBuyerLimit ?? ''),
    maxUnpaidHolds: String(campaign.maxUnpaidHolds ?? ''),
    payWithinSeconds: inMinutes(campaign.payWithinSeconds),
    paymentGraceSeconds: String(campaign.paymentGraceSeconds),
  };
}

export const readItemSettings = (read: Reader, prefix = ''): Omit<FileItem, 'sku' | 'stock'> => ({
  title: read.optional(`${prefix}title`, read.text),
  listPrice: read.optional(`${prefix}listPrice`, read.money),
  price: read.money(`${prefix}price`),
});

export const readItem = (read: Reader, prefix = ''): FileItem => ({
  sku: read.text(`${prefix}sku`),
  ...readItemSettings(read, prefix),
  stock: read.integer(`${prefix}stock`),
});

export function readDiscount(read: Reader): Discount | null {
  const type = read.values['discount.type'];
  if (type === 'amount_off') return { type, amount: read.money('discount.amount') };
  if (type === 'threshold_off')
    return { type, threshold: read.money('discount.threshold'), amount: read.money('discount.amount') };
  if (type === 'percent_off') return { type, percent: read.integer('discount.percent') };
  return type === 'fixed_price' ? { type, price: read.money('discount.price') } : null;
}

export const readItems = (read: Reader): FileItem[] =>
  rowsOf(read.values).map((row) => readItem(read, `items.${row}.`));

export const readSaleSettings = (read: Reader): Edit => ({
  perBuyerLimit: read.optional('perBuyerLimit', read.integer),
  maxUnpaidHolds: read.optional('maxUnpaidHolds', read.integer),
  payWithinSeconds: read.minutes('payWithinSeconds'),
  paymentGraceSeconds: read.integer('paymentGraceSeconds'),
  discount: readDiscount(read),
});
