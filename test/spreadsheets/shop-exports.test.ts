import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { itemSourceOf, itemsIn } from './reading.js';

const exportOf = (headings, data) => Papa.unparse({ fields: headings.split(/,\s*/), data });

const shopify = `Handle, Title, Body (HTML), Vendor, Product Category, Type, Tags, Published, Option1 Name, Option1 Value,
  Variant SKU, Variant Grams, Variant Inventory Tracker, Variant Inventory Qty, Variant Inventory Policy,
  Variant Fulfillment Service, Variant Price, Variant Compare At Price, Variant Requires Shipping, Variant Taxable,
  Unit Price Total Measure, Unit Price Total Measure Unit, Unit Price Base Measure, Variant Barcode, Image Src,
  Image Position, Gift Card, SEO Title, Google Shopping / MPN, Variant Weight Unit, Variant Tax Code, Cost per item,
  Included / International, Price / International, Compare At Price / International, Status`;

const variant = (sku, price, stock) => ({ 'Variant SKU': sku, 'Variant Price': price, 'Variant Inventory Qty': stock });

test("Shopify's variants have their product's title, and its further pictures are passed over", async () => {
  const file = exportOf(shopify, [
    { Handle: 'tee', Title: 'Tee', ...variant("'007", '9.90', 5), 'Variant Compare At Price': '14.00' },
    { Handle: 'tee', ...variant('T-M', '10.90', 0), 'Price / International': '12.00' },
    { Handle: 'tee', 'Image Src': 'tee.jpg', 'Image Position': 2 },
    { Handle: 'cap', Title: 'Cap', ...variant('C', '5.00', 1), 'Body (HTML)': '<p>One,\n"two"</p>' },
  ]);
  expect(await itemsIn(file)).toEqual([
    { sku: '007', title: 'Tee', price: 990, listPrice: 1400, stock: 5 },
    { sku: 'T-M', title: 'Tee', price: 1090, listPrice: null, stock: 0 },
    { sku: 'C', title: 'Cap', price: 500, listPrice: null, stock: 1 },
  ]);
  expect(await itemSourceOf(file)).toMatchObject({ rowsPassedOver: 1 });
});

test('a variant with no SKU or no stock is named, not lost', async () => {
  const rows = [variant('', '9.90', 5), variant('T', '9.90', '')].map((row) => ({ Handle: 'tee', ...row }));
  expect(await itemsIn(exportOf(shopify, rows))).toMatchObject([
    { line: 2, path: 'sku', fault: 'missing_value' },
    { line: 3, path: 'stock', fault: 'missing_value' },
  ]);
});

const wooCommerce = `ID, Type, SKU, Name, Published, Is featured?, Short description, Date sale price starts,
  Date sale price ends, Tax status, Tax class, In stock?, Stock, Low stock amount, Backorders allowed?,
  Sold individually?, Weight (kg), Purchase note, Sale price, Regular price, Categories, Shipping class, Images,
  Download limit, Download expiry days, Parent, Grouped products, Upsells, Position, Attribute 1 name, Meta: _price`;

test("WooCommerce's variations sell at their sale price, or else their regular one", async () => {
  const file = exportOf(wooCommerce, [
    { ID: 1, Type: 'variable', SKU: 'tee', Name: 'Tee', 'In stock?': 1 },
    { ID: 2, Type: 'variation', SKU: 'tee-s', Name: 'Tee - S', Stock: 5, 'Regular price': 45 },
    { ID: 3, Type: 'simple, virtual', SKU: 'song', Name: 'Song', Stock: 9, 'Sale price': 2, 'Regular price': 3 },
  ]);
  expect(await itemsIn(file)).toEqual([
    { sku: 'tee-s', title: 'Tee - S', price: 4500, listPrice: null, stock: 5 },
    { sku: 'song', title: 'Song', price: 200, listPrice: 300, stock: 9 },
  ]);
});

test('an empty flash price is not made up from the list price', async () =>
  expect(await itemsIn('sku,秒杀价,原价,库存\na,,45,5')).toMatchObject([{ path: 'price', fault: 'missing_value' }]));

const magento = `sku, store_view_code, attribute_set_code, product_type, name, weight, tax_class_name, price,
  special_price, special_price_from_date, special_price_to_date, url_key, meta_title, map_price, msrp_price, map_enabled,
  gift_message_available, msrp_display_actual_price_type, country_of_manufacture, qty, out_of_stock_qty,
  use_config_min_qty, is_qty_decimal, allow_backorders, min_cart_qty, use_config_min_sale_qty, max_cart_qty,
  use_config_max_sale_qty, is_in_stock, notify_on_stock_below, use_config_notify_stock_qty, manage_stock,
  use_config_manage_stock, use_config_qty_increments, qty_increments, use_config_enable_qty_inc, enable_qty_increments,
  is_decimal_divided, website_id, deferred_stock_update, related_skus, crosssell_skus, upsell_skus, bundle_price_type,
  bundle_sku_type, bundle_price_view, bundle_values, associated_skus, configurable_variations`;

const simple = { product_type: 'simple', name: 'Bag', price: '14.000000', qty: '100.0000' };

test("Magento's simple products are read once, at their special price if they have one", async () => {
  const file = exportOf(magento, [
    { ...simple, sku: 'a', special_price: '9.000000', special_price_to_date: '12/31/2999' },
    { sku: 'a', store_view_code: 'de', product_type: 'simple', name: 'Tasche' },
    { ...simple, sku: 'b' },
    { ...simple, sku: 'all', product_type: 'configurable', qty: '0.0000' },
  ]);
  expect(await itemsIn(file)).toEqual([
    { sku: 'a', title: 'Bag', price: 900, listPrice: 1400, stock: 100 },
    { sku: 'b', title: 'Bag', price: 1400, listPrice: null, stock: 100 },
  ]);
});

test.for([
  [{ special_price: 9, special_price_to_date: '1/31/20' }, 900],
  [{ special_price: 9, special_price_to_date: 43_861 }, 900],
  [{ special_price: 15 }, 1500],
])('the offer %j is read only if its column is named', async ([offer, price]) => {
  const file = exportOf(magento, [{ ...simple, sku: 'a', ...offer }]);
  expect(await itemsIn(file)).toMatchObject([{ line: 2, column: 'I', fault: 'unclear_offer' }]);
  expect(await itemsIn(file, 'CNY', { priceColumn: 'special_price' })).toMatchObject([{ price }]);
  expect(await itemsIn(file, 'CNY', { priceColumn: 'price' })).toMatchObject([{ price: 1400 }]);
});
