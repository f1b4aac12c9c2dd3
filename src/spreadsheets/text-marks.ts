/**
 * A spreadsheet takes CSV text for a formula, a number or a date if it can. An export marks such text, and an import
 * takes the mark off again, so that every id comes back as it was.
 */

const edgeSpace = /^[\s\u200b]|[\s\u200b]$/;
/** A list that is copied from Markdown brings these lines along, and an import passes over them. */
export const codeFence = /^(`{3,}|~{3,}) ?\w*$/;
/** It starts a formula, or an import would trim it, pass over it or take it for damaged. */
const needsApostrophe = /^[=+\-@＝＋－＠\s\u200b]|^(```|~~~)|[\s\u200b]$|\ufffd/;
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

const hasInnerFormula = (text: string): boolean => text.search(innerFormula) >= 0;

function isAtRisk(text: string): boolean {
  const bare = text.startsWith("'") ? text.replace(/^'+/, '') : text;
  return needsApostrophe.test(bare) || looksLikeValue(bare);
}

/** A tab does not show, and serves where nothing could be run. */
export function markAsText(text: string): string {
  if (hasInnerFormula(text)) return `'${text.replace(innerFormula, "$&'")}`;
  if (shortInteger.test(text) || !isAtRisk(text)) return text;
  return text.startsWith("'") || needsApostrophe.test(text) ? `'${text}` : `\t${text}`;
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
