import { z } from 'zod';
import { audience } from './audiences.js';
import { encoding, fileSource } from './file-source.js';
import { amount, currency, opaque } from './values.js';

const flag = z
  .union([z.boolean(), z.stringbool({ truthy: ['true'], falsy: ['false'] })], 'must be true or false')
  .optional();

const preview = flag.describe('Check the file and say what it would do, but store nothing.');

const fileChoices = z.object({
  encoding: z
    .string()
    .toLowerCase()
    .pipe(encoding)
    .optional()
    .describe(
      'The encoding of a CSV file. By default it is the first of UTF-16, UTF-8, GBK and Windows-1252 that fits ' +
        `the first 256 KiB. It can be: ${encoding.options.join(', ')}.`,
    ),
  hiddenRows: z
    .enum(['skip', 'include'])
    .optional()
    .describe('What to do with hidden or filtered rows. Without this, a sheet that has any is refused.'),
});

const column = (of: string, byDefault: string) =>
  opaque
    .optional()
    .describe(`The heading or the letter of the column of ${of}. By default, Onrush looks for ${byDefault}`);

const optionalColumn = (of: string, byDefault: string) => column(`${of}, or \`-\` for none`, byDefault);

export const itemFileChoices = fileChoices.extend({
  skuColumn: column('SKUs', 'a heading such as SKU, Item code, Product ID, 商品编码, 商品编号 or 货号.'),
  titleColumn: optionalColumn('titles', 'a heading such as Title, Name, 商品名称 or 标题.'),
  priceColumn: column(
    'prices, or `-` for none in a free campaign',
    'a heading such as Price, Sale price, Flash price, 价格, 售价, 秒杀价, 活动价 or 拼团价. Of `Price USD` and ' +
      "`Price EUR`, it reads the one in the campaign's currency. It skips Cost price and `Price (old)`.\n\n" +
      '`1,500` is read only in a currency with no decimals. `1.500` is 1500 in CLP, COP, IDR, ISK, PYG ' +
      'and VND, unless the file has decimal points, and 1.5 in a currency with three decimals. In other ' +
      "cases they are refused, as is `1.23E+03`. A workbook's 16.9915 is 16.99 if its format shows " +
      "exactly the currency's decimals.",
  ),
  listPriceColumn: optionalColumn('list prices', 'a heading such as List price, Original price, 原价 or 划线价.'),
  stockColumn: column(
    'stock',
    'a heading such as Stock, Inventory, Quantity, 库存 or 数量. It skips Low stock amount, `Qty (sold)` ' +
      'and 销量. `1,500` is 1500, unless the file has decimal commas, or has semicolons and no decimal ' +
      'points.',
  ),
  perBuyerLimitColumn: optionalColumn(
    'limits for each buyer',
    'a heading such as Per buyer limit, Limit per customer, Purchase limit, 限购 or 每人限购. It skips a ' +
      'limit for each order or day, such as 每单限购. In a cell, 0, -1, Unlimited and 不限 mean no limit.',
  ),
  imageUrlColumn: optionalColumn(
    'pictures',
    'a heading such as Image URL, Images, Picture, 图片, 主图 or 图片链接. A picture is an http or https URL. ' +
      'If a cell has several, the first is read.',
  ),
  currencyColumn: optionalColumn(
    'currencies',
    "a heading such as Currency or 币种. The column is only checked against the campaign's currency. So " +
      'is a currency in a price\'s cell, format or heading, or in a title such as "Prices in EUR".',
  ),
});

export const audienceFileChoices = fileChoices.extend({
  column: column(
    'ids',
    'a heading such as `buyerId`, User ID, Member ID, 用户ID or 会员编号, and then for ID, Email or 手机号.',
  ),
  firstRow: z
    .enum(['heading', 'id'])
    .optional()
    .describe(
      'What the first row of a single column is. By default, Onrush skips a heading such as Name or 工号, and a ' +
        'title with a word such as "list" or 名单. Other words above ids that all have digits are refused with ' +
        '`unclear_heading`.',
    ),
});

export const readItemsQuery = z.strictObject({
  currency: currency.describe("The currency of the file's prices."),
  free: flag.describe('For a free campaign: a missing price is 0.'),
  ...itemFileChoices.shape,
});

export const importItemsQuery = z.strictObject({ preview, ...itemFileChoices.shape });

export const importAudienceQuery = z.strictObject({ preview, ...audienceFileChoices.shape });

const fileItem = z.object({
  sku: z.string(),
  title: z.string().nullable(),
  price: amount,
  listPrice: amount.nullable(),
  stock: z.int().describe('The total, including units that are held or sold.'),
  perBuyerLimit: z.int().nullable(),
  imageUrl: z.string().nullable(),
});

export const fileItems = z.object({ items: z.array(fileItem), source: fileSource });

export const itemImport = z.object({
  items: z.array(fileItem.extend({ change: z.enum(['added', 'changed', 'same']) })).describe("In the file's order."),
  source: fileSource,
});

export const audienceImport = z.object({
  rows: z.int().describe('How many ids the file has, including repeats.'),
  sample: z.array(z.string()).describe('The first ten ids.'),
  column: z.string().nullable().describe('The heading of the column that was read. Null if it has none.'),
  source: fileSource,
  audience: audience.optional().describe('Absent from a preview.'),
});

export type FileChoices = z.infer<typeof fileChoices>;
export type ItemFileChoices = z.infer<typeof itemFileChoices>;
export type AudienceFileChoices = z.infer<typeof audienceFileChoices>;
export type FileItems = z.infer<typeof fileItems>;
export type ItemImport = z.infer<typeof itemImport>;
export type AudienceImport = z.infer<typeof audienceImport>;
