import type { Campaign, Client } from '../../../../src/client/browser.js';
import type { Discount } from '../../../../src/protocol/discounts.js';
import type { Reader } from '../../ui/reader.js';
import { type FileItem, rowsOf } from './values.js';

export type NewCampaign = Parameters<Client['createCampaign']>[0];
export type Edit = Parameters<Client['editCampaign']>[1];

type Captcha = NonNullable<Campaign['protection']>['captcha'];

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

function readProtection(read: Reader): Edit['protection'] {
  const captcha = read.text('protection.captcha') as Captcha;
  const pass = read.isOn('protection.pass');
  const admitPerSecond = read.optional('protection.waitingRoom.admitPerSecond', read.integer);
  if (captcha === 'none' && !pass && admitPerSecond === null) return null;
  return { captcha, pass, waitingRoom: admitPerSecond === null ? null : { admitPerSecond } };
}

/** All that an edit may change, but for the times. */
export function readSettings(read: Reader, kind: Campaign['kind']): Edit {
  const common: Edit = {
    title: read.text('title'),
    description: read.optional('description', read.text),
    imageUrl: read.optional('imageUrl', read.text),
    checkoutUrl: read.optional('checkoutUrl', read.text),
    listed: read.isOn('listed'),
    shopOnly: read.isOn('shopOnly'),
    audience: read.optional('audience.id', (name) => ({
      id: read.text(name),
      restricts: read.ticked('audience.restricts', { view: true, join: true, discount: true }),
    })),
    protection: readProtection(read),
  };
  if (kind === 'red_packet') return common;
  return {
    ...common,
    perBuyerLimit: read.optional('perBuyerLimit', read.integer),
    maxUnpaidHolds: read.optional('maxUnpaidHolds', read.integer),
    payWithinSeconds: read.minutes('payWithinSeconds'),
    paymentGraceSeconds: read.integer('paymentGraceSeconds'),
    discount: readDiscount(read),
    ...(kind === 'flash_sale'
      ? { intake: read.text('intake') as Edit['intake'] }
      : { formWithinSeconds: read.minutes('formWithinSeconds') }),
  };
}

/** What only a new campaign may say. */
function readTerms(read: Reader, kind: Campaign['kind']): object {
  if (kind === 'red_packet') {
    const split = read.text('split');
    const bound = (name: string): number | null => (split === 'random' ? read.optional(name, read.money) : null);
    const [minShare, maxShare] = [bound('minShare'), bound('maxShare')];
    return { total: read.money('total'), shares: read.integer('shares'), split, minShare, maxShare };
  }
  const items = rowsOf(read.values).map((row) => readItem(read, `items.${row}.`));
  return kind === 'group_buy' ? { items, teamSize: read.integer('teamSize') } : { items };
}

/** All but the id and the times. */
export const readNewCampaign = (read: Reader, kind: Campaign['kind']): NewCampaign =>
  ({ kind, currency: read.text('currency'), ...readSettings(read, kind), ...readTerms(read, kind) }) as NewCampaign;
