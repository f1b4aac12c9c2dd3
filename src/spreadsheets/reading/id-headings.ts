/** Tells the titles and headings of a file of buyers from its ids, which may be any text. */

import { rankOf } from './choose-column.js';
import { headingOf, headingsOf } from './headings.js';
import { firstVagueRank, headingWords, idMeaning, titleWords } from './id-names.js';
import { filledIn, type Row, textOf } from './rows.js';

const isProse = (text: string): boolean => /\s|\p{Script=Han}/u.test(text);
const isTitle = (text: string): boolean => text === '' || isProse(text) || titleWords.test(text);
/** Excel calls a column with no name `Column1`. */
const looksLikeId = (text: string): boolean => /[\d@]/.test(text) && !/^(column|列) ?\d+$/i.test(text);
const looksLikeHeading = (text: string): boolean =>
  !looksLikeId(text) && headingWords.test(headingOf(text).words.join(' '));

const textsOf = ({ cells }: Row): string[] => Array.from(cells, textOf);
export const under = (headings: Row | undefined, head: Row[]): Row[] =>
  head.filter(({ line }) => line > (headings?.line ?? 0));

/** Of the surest name that the row has. */
const rankOfRow = (row: Row): number => Math.min(...headingsOf(row).map((heading) => rankOf(idMeaning, heading)));

/** A vague name, such as `Members`, could also be an id further down, or a title above the headings. */
export function knownHeadings(head: Row[]): Row | undefined {
  const ranks = head.map((row, index) => {
    const rank = rankOfRow(row);
    const next = head[index + 1] ?? row;
    const isAboveHeadings = filledIn(next) > filledIn(row) && !textsOf(next).some(looksLikeId);
    const isFirst = head.slice(0, index).every((it) => filledIn(it) < filledIn(row) || textsOf(it).some(isProse));
    return rank < firstVagueRank || (isFirst && !isAboveHeadings) ? rank : Infinity;
  });
  const best = Math.min(...ranks);
  return best === Infinity ? undefined : head[ranks.indexOf(best)];
}

/** The first of the rows, or the first after titles, if it reads as headings and the rest do not. */
export function likelyHeadings(rows: Row[], place: number): Row | undefined {
  const texts = rows.map(({ cells }) => textOf(cells[place]));
  const index = rows.findIndex(
    (row, at) => !looksLikeId(texts[at] as string) && (row.isUnderlined || textsOf(row).some(looksLikeHeading)),
  );
  const [above, below] = [texts.slice(0, index), texts.slice(index + 1)];
  const areTitles = below.some(isProse)
    ? above.every((text) => titleWords.test(text))
    : above.every(isTitle) || (!above.some(looksLikeId) && below.every(looksLikeId));
  const fits = index >= 0 && areTitles && !below.some(looksLikeHeading);
  return fits ? rows[index] : undefined;
}

const instruction = /[必选選]填|[请請](填写|填寫|输入|輸入)|^(required|optional)\b|^(please )?enter /i;

/**
 * Headings may take two rows, as in two languages or with a template's instructions. Onrush's own export has one, and
 * any text under it.
 */
export function lastOfHeadings(headings: Row, head: Row[], place: number): Row {
  const rows = under(headings, head);
  const [second = '', ...rest] = rows.map(({ cells }) => textOf(cells[place]));
  const isSecond = rankOfRow(headings) > 0 && looksLikeHeading(second) && rest.every(looksLikeId);
  return isSecond || (rankOfRow(headings) > 0 && instruction.test(second)) ? (rows[0] as Row) : headings;
}

/** Its last row. Rows are a title only if they read like one and the rest do not. */
export function likelyTitle(head: Row[], place: number): Row | undefined {
  const texts = head.map(({ cells }) => textOf(cells[place]));
  const last = texts.findLastIndex((text) => titleWords.test(text));
  const rest = texts.slice(last + 1);
  return rest.length > 0 && !rest.some(isProse) && texts.slice(0, last + 1).every(isTitle) ? head[last] : undefined;
}

/** A list may mix people's names with ids. Above fewer ids than this, an initial or a Chinese name is taken for one. */
const cellsOfAPattern = 3;
const personsName = /^(.|[王李张刘陈杨黄赵吴周徐孙马朱胡郭何林罗郑張劉陳楊黃趙吳孫馬羅鄭]\p{sc=Han}{1,2})$/u;

/** Whether some column has words in the first row, and nothing but ids or numbers under them. */
export function standsOut([first, ...rest]: Row[]): boolean {
  const isPlainId = (text: string): boolean => looksLikeId(text) && !isProse(text);
  const isOdd = (text: string, place: number): boolean =>
    text !== '' && !isPlainId(text) && rest.every(({ cells }) => isPlainId(textOf(cells[place])));
  // Such as `user_id_2`, or the 0 that pandas gives a column with no name.
  const topsNumbers = (text: string, place: number): boolean =>
    /^0$|\p{L}/u.test(text) &&
    rest.length >= cellsOfAPattern &&
    rest.every(({ cells }) => /^\d{3,}$/.test(textOf(cells[place])));
  if (first && textsOf(first).some(topsNumbers)) return true;
  const odd = first && rest.length > 0 ? textsOf(first).filter(isOdd) : [];
  return odd.some((text) => rest.length >= cellsOfAPattern || !personsName.test(text));
}
