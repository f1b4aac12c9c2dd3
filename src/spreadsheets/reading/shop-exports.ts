/** What is particular to the product exports of Shopify, WooCommerce and Magento. Each is known by its headings. */

import { dayMs } from '../../protocol/time.js';
import type { Heading } from './headings.js';
import { type Cell, type Row, textOf } from './rows.js';

const withKey = (headings: Heading[], key: RegExp | undefined): Heading | undefined =>
  headings.find((heading) => key?.test(heading.key));

/** A column that is empty unless a product is on offer, and the one that has its price otherwise. */
const regularPrices = new Map([
  ['saleprice', /^regularprice$/],
  ['促销价格', /^常规(售价|价格)$/],
  ['specialprice', /^price$/],
]);

export const regularPriceBeside = (offer: Heading | undefined, headings: Heading[]): Heading | undefined =>
  offer && withKey(headings, regularPrices.get(offer.key));

export const offerEndIn = (headings: Heading[]): Heading | undefined =>
  withKey(headings, /^(datesalepriceends|specialpricetodate|促销截止日期)$/);

const productImage = /^(imagesrc|productimageurl)$/;

export const variantImageBeside = (image: Heading | undefined, headings: Heading[]): Heading | undefined =>
  image && productImage.test(image.key) ? withKey(headings, /^variantimage(url)?$/) : undefined;

/** A workbook counts days from the end of 1899. */
const daysBefore1970 = 25_569;

/** An offer lasts through the day that it names. A date that cannot be read may have passed. */
export function mayBeOver(end: Cell | undefined): boolean {
  const text = textOf(end);
  const endsAtMs = /^\d{5}(\.\d+)?$/.test(text) ? (Number(text) - daysBefore1970) * dayMs : Date.parse(text);
  return text !== '' && !(endsAtMs + dayMs > Date.now());
}

/**
 * Gives each row as that of one item. Nothing for a row that is no thing to sell: a further picture, a product that
 * only gathers its variants, or a translation.
 */
export function shopRows(
  headings: Heading[],
  places: Partial<Record<'sku' | 'title' | 'price' | 'stock' | 'imageUrl' | 'variantImage', number>>,
): (row: Row) => Row | undefined {
  const placeOf = (key: RegExp) => withKey(headings, key)?.place;
  const handle = placeOf(/^(url)?handle$/);
  const storeView = placeOf(/^storeviewcode$/);
  const isWooCommerce = withKey(headings, /^(regularprice|常规(售价|价格))$/);
  const isMagento = withKey(headings, /^(attributesetcode|storeviewcode|specialprice)$/);
  const wooCommerceType = isWooCommerce && placeOf(/^(type|类型)$/);
  const magentoType = isMagento && placeOf(/^producttype$/);
  const image = headings.find(({ place, key }) => place === places.imageUrl && productImage.test(key))?.place;
  let product: { handle: string; cells: Cell[] } | undefined;
  let lastSku = '';

  return (row) => {
    const at = (place: number | undefined): string => textOf(row.cells[place ?? -1]);
    const isTranslation = at(storeView) !== '' && at(places.sku) === lastSku;
    lastSku = at(places.sku);
    if (isTranslation || /^(configurable|grouped|bundle)$/.test(at(magentoType))) return undefined;
    if (/^(variable|grouped|external)\b/.test(at(wooCommerceType))) return undefined;
    if (at(handle) === '') return row;

    if (at(places.title) !== '' || product?.handle !== at(handle)) product = { handle: at(handle), cells: row.cells };
    if ([places.sku, places.price, places.stock].every((place) => at(place) === '')) return undefined;
    // Only a product's first row has its title and its main picture. Later rows list further pictures, of any variant.
    const cells = [...row.cells];
    if (places.title !== undefined) cells[places.title] = product.cells[places.title] ?? '';
    if (image !== undefined) cells[image] = at(places.variantImage) || (product.cells[image] ?? '');
    return { ...row, cells };
  };
}
