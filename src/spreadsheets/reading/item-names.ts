import type { FileField } from '../../protocol/file-source.js';
import { anyOf, exactly, type Meaning } from './choose-column.js';

export type ItemField = Exclude<FileField, 'buyerId'>;

/** A heading about a field, such as `Stock status`, or one that a shop's export has beside it. */
const about = [
  String.raw`\b(date|starts|ends|type|status|view|policy|tracker|measure|measure unit|location|notes?|remarks?|rate)$`,
  String.raw`^(use config|is|manage|enable|meta|deferred|notify) |^in stock\?`,
  '(日期|时间|类型|状态|单位|备注|说明|汇率)$',
];

const anId = anyOf(String.raw`\b(ids?|code|no|nr|number|ref|reference|skus?)\b|编[码号]|[货款型]号|代码`);
const otherId = [
  String.raw`\b(parent|related|crosssell|upsell|associated|supplier|vendor|category|brand|order|shop|store|website)\b`,
  String.raw`\b(tax|hs|bar|currency|country|set|image|row|line|campaign|warehouse)\b|^no$`,
  '父|供应商|类目|分类|品牌|订单|店铺|门店|仓库|活动|海关|条形?码|货币',
  ...about,
];

const aPrice = anyOf(
  String.raw`price|preis|prix|precio|价|金额|\bamount\b`,
  '^(on |flash )?(sale|special|promo(tion)?|offer|deal|flash|clearance|discounted|now)( only| usd| eur| [$€£¥])?$',
  '^(秒杀|促销|抢购|券后|折后|到手)$',
);
const otherPrice = [
  '^(cost|purchase|wholesale|supplier|shipping|map|msrp|compare|old|was|total|tax|low stock|price /) ',
  '^(商品)?(成本|进货?价|采购|供货|批发|结算|运费|总价|总金额|库存金额)|评价',
  ...about,
];
const usualPrice = String.raw`\b(retail|normal|standard)\b|日常|零售`;

/** Matches the words of a heading whose column may take something off the price. */
export const aDiscount = anyOf(
  String.raw`discount(?!ed)|rabatt|remise|descuento|\b(markdown|rebate|reduction|savings?|save|coupon|voucher)\b|(\b|%)off$`,
  '折[扣让率]|打折|^折$|[立满直]减|减免|直降|降幅|让利|优惠|补贴',
);
export const otherDiscount = anyOf(
  String.raw`price|\b(code|id|name|from|to|date|starts|ends|type|status)$`,
  '价格?$|(码|名称|日期|时间|类型|状态)$',
);

const aQuantity = anyOf(
  String.raw`stock|inventory|qty|quantit|\b(units|count|amount|available|on hand|quota|allocat\w+|limit|cap|pieces|pcs|for sale|to sell|remaining)\b`,
  '库存|存货|可售|剩余|现货|投放|[名配限]额|数$|量',
);
const otherQuantity = [
  String.raw`\b(low|safety|out of|cart|increments|download|message|reviews?|value|tax|per (buyer|customer|user|person|order))\b`,
  String.raw`^((units|qty|quantity) )?sold\b|\b(min|minimum|reorder|pending|purchase limit|order limit)\b`,
  '已售|[销重容含质]量|评[价论]|限购|[每单]人|起[购订]|装箱|人数|[天次参]数|预警|安全|不足|金额',
  ...about,
];
const warehouseStock = String.raw`\b(warehouse|on hand)\b|仓|实际`;

const quantityRivals = { rivals: aQuantity, except: anyOf(...otherQuantity) };

const aBuyer = '(buyer|customer|user|person|account)';
const eachBuyer = '([每单]人|每(个|位)?(用户|账号|id))';

/** Matches a note on a limit that counts something other than a buyer's units in the whole sale. */
export const otherLimit = anyOf(
  String.raw`\b(orders?|carts?|day|daily|week(ly)?|month(ly)?|times|amount|yes|true|y)\b`,
  '[单笔次日天周月元是否]$|金额|[每/][单笔次日天周月]',
);

export const meanings: Record<ItemField, Meaning> = {
  sku: [
    {
      names: exactly('(variant|product|item|商品)?sku(id|code|编[码号])?', 'productcodesku|sellersku', '规格编码'),
      rivals: /\bsku( (id|code|编[码号]))?$/,
      except: anyOf(...otherId),
    },
    {
      names: exactly(
        '(item|product)(id|code|no|number)',
        'reference',
        '([商产]品|宝贝)(编[码号]|id|货号)',
        '商家编码|[货料]号',
      ),
      rivals: anId,
      except: anyOf(...otherId, '^(id|code|编[码号])$'),
    },
    { names: exactly('id|code|编[码号]'), rivals: anId, except: anyOf(...otherId) },
  ],
  title: [
    { names: exactly('(item|product)?(title|name)', '([商产]品|宝贝)?(名称|标题)', '商?品名') },
    { names: exactly('item|product|商品|规格') },
  ],
  price: [
    {
      names: exactly(
        '(flash|flashsale|sale|special|promo|deal|offer|discount(ed)?|groupbuy)price',
        '(秒杀|活动|促销|拼团|团购|抢购|优惠|折扣|折后|特)价格?',
      ),
      rivals: aPrice,
      except: anyOf(...otherPrice, usualPrice),
    },
    {
      names: exactly(
        '(variant|item|product|unit|selling|retail)?price',
        '(商品)?(价格|售价|单价)',
        '(销售|零售)价格?|现价|一口价',
      ),
      rivals: aPrice,
      except: anyOf(...otherPrice),
    },
  ],
  listPrice: [
    {
      names: exactly(
        '(list|original|regular|(variant)?compareat)price|msrp|rrp',
        '(原|划线|市场|吊牌|标|定)价|常规(售价|价格)',
      ),
    },
  ],
  stock: [
    {
      names: exactly('(活动|秒杀|拼团|团购)库存'),
      rivals: aQuantity,
      except: anyOf(...otherQuantity, warehouseStock),
    },
    {
      names: exactly('(total|variant)?(stock|inventory)(qty|quantity)?', '(总|商品)?库存(数?量|数)?'),
      ...quantityRivals,
    },
    {
      names: exactly(
        '(available)?(quantity|qty)|(quantity|qty)(available|onhand|instock)|units|availablestock|stocklevel',
        '(活动|秒杀|拼团|团购|商品|宝贝)?数量|可[用售]库存',
      ),
      ...quantityRivals,
    },
  ],
  perBuyerLimit: [
    {
      names: exactly(
        `per${aBuyer}limit|${aBuyer}limit|(purchase|buy(ing)?)limit`,
        `((purchase|buy|qty|quantity)?limit|max(imum)?(qty|quantity|units|purchase)?)(per)?${aBuyer}`,
        `${eachBuyer}?(商品|单品|活动|秒杀)?限(购|买)(数量?|件数|量)?|${eachBuyer}(限量|最多购买)|购买上限`,
      ),
    },
  ],
  imageUrl: [
    {
      names: exactly(
        '(product|item|main|base|featured|cover)?(image|img|picture|pic|photo)s?(url|link|src)s?',
        '(商品|产品|宝贝)?(图片|主图|首图|封面图?|图)(链接|地址|网址|url)',
      ),
    },
    {
      names: exactly(
        '(product|item|main|base|featured|cover)?(image|img|picture|photo)s?',
        '(商品|产品|宝贝)?(图片|主图|首图|封面图?)|商品图',
      ),
    },
  ],
  currency: [
    { names: exactly('(price)?(currency|ccy)(code|id)?', '(价格)?(币[种别]|货币(单位|代码|类型)?)') },
    {
      names: exactly(
        '(?!cost|purchase|supplier|成本|采购|.*(rate|pricein|汇率)).*(currency|währung|币[种别]|货币).*',
        'curr',
      ),
    },
  ],
};
