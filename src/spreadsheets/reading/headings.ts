import { isCurrencySign } from './currency-signs.js';
import { type Row, textOf } from './rows.js';

/** A cell's text, taken apart so that its spelling does not matter. */
export interface Heading {
  place: number;
  text: string;
  /** In lower case and simplified Chinese, without what is in brackets or names a unit. */
  words: string[];
  /** The words as one: `Sale price (元)*` is `saleprice`. */
  key: string;
  /** What is in brackets, and the currency or the like that a price is said to be in. */
  units: string[];
}

const longestHeading = 100;
const note = /[([【][^)\]】]*[)\]】]/g;
/** Most notes are advice, but these change the meaning: `Price (old)` is an old price. */
const qualifier = /^(old|was|cost|purchase|wholesale|sold|成本|进货|采购|批发|已售)$/;
/** So do these: a price or a stock in such a measure may not be that of the unit on sale. */
const measure =
  /^((per|每) ?)?(\d* ?(k?g|lbs?|m?l|oz)|litre|liter|cases?|cartons?|box(es)?|dozens?|thousands?|角|箱|打|公?斤|千克|[千万][件个]?)$/;
const betweenWords =
  /[\s\p{Cc}\u200b_\-.*:"#]+|(?<=\p{sc=Han})(?=[a-z])|(?<=[a-z])(?=\p{sc=Han})|(?=[/\p{Sc}])|(?<=\/)/u;

/** Those that the names of columns have. */
const traditional =
  '編號碼價庫數貨稱標題戶會員買顧帳賬機郵單銷動殺團購線場規產幣優搶現劃總識箱種別額餘倉進類錄電話暱證學減滿讓補貼匯後寶貝評圖鏈網個';
const simplified =
  '编号码价库数货称标题户会员买顾帐账机邮单销动杀团购线场规产币优抢现划总识箱种别额余仓进类录电话昵证学减满让补贴汇后宝贝评图链网个';

export const isMinorUnit = (word: string): boolean => /^(美?分|fen|cents?|pence|minor units?)$/.test(word);

export const isUnit = (word = ''): boolean => isCurrencySign(word) || isMinorUnit(word);

/** `Price in USD` and `价格/元` are prices. */
function takeUnit(words: string[]): string[] {
  if (words.length < 2 || !/price|价/.test(words.join())) return [];
  if (isUnit(words.at(-1))) return words.splice(/^(in|\/)$/.test(words.at(-2) ?? '') ? -2 : -1);
  return isUnit(words[0]) ? words.splice(0, 1) : [];
}

export function headingOf(text: string, place = 0): Heading {
  const cased = text
    .slice(0, longestHeading)
    .normalize('NFKC')
    .replace(/\p{sc=Han}/gu, (character) => simplified[traditional.indexOf(character)] ?? character);
  const words = cased
    .replace(note, ' ')
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .split(betweenWords)
    .filter(Boolean);
  // A code such as ALL or TOP is a plain word unless it is in capitals or stands alone.
  const notes = (cased.match(note) ?? []).flatMap((bracketed) => [
    ...bracketed
      .slice(1, -1)
      .split(/[,;:/、]/)
      .map((part) => part.trim().replace(/^in /i, '')),
    ...(bracketed.match(/\b[A-Z]{3}\b/g) ?? []),
  ]);
  const units = [...notes.map((part) => part.toLowerCase()), ...takeUnit(words)];
  words.unshift(...units.filter((unit) => qualifier.test(unit) || (measure.test(unit) && !isUnit(unit))));
  return { place, text, words, key: keyOf(words), units };
}

/** For a title that says `Prices in EUR` or `单位：万元`. */
export function unitsInTitle({ cells }: Row): string[] {
  const title = cells.map(textOf).join(' ').normalize('NFKC').toLowerCase();
  const stated = title.matchAll(/(?:(?:单位|币种|currency): ?|prices (?:are )?in )([\p{L}\p{Sc}]+)/gu);
  return Array.from(stated, ([, unit = '']) => unit).filter(isUnit);
}

export const keyOf = (words: string[]): string => words.join('').replaceAll('/', '');

export const headingsOf = ({ cells }: Row): Heading[] =>
  cells.flatMap((cell, place) => (textOf(cell) === '' ? [] : headingOf(textOf(cell), place)));
