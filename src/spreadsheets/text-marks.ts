/**
 * A spreadsheet takes CSV text for a formula, a number or a date if it can. An export marks such text, and an import
 * takes the mark off again, so that every id comes back as it was.
 */

const edgeSpace = /^[\s\u200b]|[\s\u200b]$/;
/** The line under the headings of a table from a terminal or Markdown. */
export const ruler = /^(?=[-=+|:\s─-╿]+$).*[-=─]{3}/;
/** What else is copied with such a table: fences, prompts and counts of rows. An import passes over these lines. */
export const frame =
  /^((`{3,}|~{3,}) ?\w*|(\w+=[#>]|mysql>).*|\(\d+ (rows?( affected)?|行记录)\)|\d+ rows? in set.*|(completion )?time: \d.*|(total|[合总]计)([:：] ?| )\d+|[合总]计[:：]?|共 ?\d+ ?[人条行])$/i;
/** The labels of rows that an import passes over: those of totals, and of summaries and examples. */
export const totals = /^((grand|sub)?[ -]?totals?|[合总總小共]\s*[计計]|汇总|[匯彙]總)\s*([(（].{0,20}[)）])?[:：*]?$/i;
export const noItem = /^(sum|average|平均值?|求和|[示范範样樣]例)[:：]?$/i;
/** What databases and scripts write where there is no value. */
export const nullWord = /^(NULL|[Nn]ull|[([](NULL|null)[)\]]|\\N|None|NaN|nan|N\/A|n\/a|<NA>|undefined|--?|—)$/;
/** It starts a formula, or an import would trim it, pass over it or take it for damaged. */
const fragile = /^[=+\-@＝＋－＠\s\u200b]|^(```|~~~|(buyerId|sku)$)|[\s\u200b]$|\ufffd/;
/** Where a spreadsheet splits at semicolons, it passes over the quotes, and each of these places begins a cell. */
const innerFormula = /[;\t\r\n](?='*[ "]*[=+\-@])/g;
const innerMark = /([;\t\r\n])'(?='*[ "]*[=+\-@])/g;
const fixedValue = /^(true|false|#.*)$/i;
const wordsOfValues = /(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*|[ap]m?|[et年月日时分秒]|[上下]午/gi;
/** Most ids have one, which spares them the slower test. */
const letterOfNoValue = /[kqwxz_@]|\d[b-dg-ik-lq-ru-z]\d/i;
/** A spreadsheet shows these as they are. */
const shortInteger = /^[1-9]\d{0,10}$/;

const looksLikeValue = (text: string): boolean =>
  fixedValue.test(text) ||
  (!letterOfNoValue.test(text) && /\p{Nd}/u.test(text) && !/\p{L}/u.test(text.replace(wordsOfValues, '')));

const needsApostrophe = (text: string): boolean =>
  fragile.test(text) ||
  ruler.test(text) ||
  frame.test(text) ||
  nullWord.test(text) ||
  totals.test(text) ||
  noItem.test(text);

const hasInnerFormula = (text: string): boolean => text.search(innerFormula) >= 0;

function isAtRisk(text: string): boolean {
  const bare = text.startsWith("'") ? text.replace(/^'+/, '') : text;
  return needsApostrophe(bare) || looksLikeValue(bare);
}

/** A tab does not show, and serves where nothing could be run. */
export function markAsText(text: string): string {
  if (hasInnerFormula(text)) return `'${text.replace(innerFormula, "$&'")}`;
  if (shortInteger.test(text) || !isAtRisk(text)) return text;
  return text.startsWith("'") || needsApostrophe(text) ? `'${text}` : `\t${text}`;
}

/** Zero-width spaces come along with text that is copied from a web page. */
export function trim(text: string): string {
  if (!edgeSpace.test(text)) return text;
  const spaced = text.replaceAll('\u200b', ' ');
  return text.slice(text.length - spaced.trimStart().length, spaced.trimEnd().length);
}

/** The text of a cell that is marked as text, by Onrush or as `="007"`. Nothing for any other cell. */
export function markedText(cell: string): string | undefined {
  if (cell.startsWith("'") && hasInnerFormula(cell)) return cell.slice(1).replace(innerMark, '$1');
  if (cell.startsWith("'")) return isAtRisk(cell) ? cell.slice(1) : undefined;
  if (cell.startsWith('\t')) return trim(cell);
  return cell.startsWith('=') ? /^="([^"]*)"$/.exec(cell)?.[1] : undefined;
}
