/**
 * A column is read only if its heading is a known name and no other heading speaks of the same thing. The list of names
 * can never be whole, so it is the rivals that keep a wrong column from being read.
 */

import type { FieldError } from '../../protocol/file-faults.js';
import type { FileField } from '../../protocol/file-source.js';
import { type Heading, keyOf } from './headings.js';
import { excerptOf, letterOf, placeOf, type Row } from './rows.js';

export interface Rank {
  /** Matches a whole key. */
  names: RegExp;
  /** Matches the words of a heading that speaks of the same thing. */
  rivals?: RegExp;
  /** Matches those of them that certainly mean something else. */
  except?: RegExp;
}

/** The names of a field, from the surest to the vaguest. */
export type Meaning = Rank[];

export const anyOf = (...patterns: string[]): RegExp => new RegExp(patterns.join('|'));

export const exactly = (...patterns: string[]): RegExp => new RegExp(`^(${patterns.join('|')})$`);

function rankOfKey(meaning: Meaning, key: string): number {
  const rank = meaning.findIndex(({ names }) => names.test(key));
  return rank < 0 ? Infinity : rank;
}

/** Infinity for an unknown heading. One that says the same twice, as `价格 Price`, has the vaguer of its two ranks. */
export function rankOf(meaning: Meaning, { words, key }: Heading): number {
  let rank = rankOfKey(meaning, key);
  for (let split = 1; split < words.length && rank === Infinity; split++) {
    const first = rankOfKey(meaning, keyOf(words.slice(0, split)));
    if (first < Infinity) rank = Math.max(first, rankOfKey(meaning, keyOf(words.slice(split))));
  }
  return rank;
}

/** The headings that have the surest of the names in their row. */
export function surestOf(meaning: Meaning, headings: Heading[]): Heading[] {
  const ranks = headings.map((heading) => rankOf(meaning, heading));
  const best = Math.min(...ranks);
  return headings.filter((_, index) => best < Infinity && ranks[index] === best);
}

const speaksOf = ({ rivals, except }: Rank, { words, units }: Heading): boolean =>
  [words.join(' '), ...units].some((text) => rivals?.test(text)) && !except?.test(words.join(' '));

/**
 * The column that holds the field, and its rivals. With no known name, only those that speak of the field.
 * `couldHold` rules a rival out by its cells.
 */
export function candidatesFor(
  meaning: Meaning,
  headings: Heading[],
  couldHold: (heading: Heading) => boolean = () => true,
): { chosen: Heading | undefined; rivals: Heading[] } {
  const [chosen, ...equals] = surestOf(meaning, headings);
  const rank = (chosen ? meaning[rankOf(meaning, chosen)] : meaning.at(-1)) as Rank;
  const isRival = (heading: Heading) => equals.includes(heading) || (speaksOf(rank, heading) && couldHold(heading));
  return { chosen, rivals: headings.filter((heading) => heading !== chosen && isRival(heading)) };
}

/** One capital is always a letter. */
export const hasHeading = (name: string | undefined, text: string): boolean =>
  name !== undefined && text.toLowerCase() === name.toLowerCase() && !/^[A-Z]$/.test(name);

/** More capitals are a letter unless a column has them as its heading, as `ID`. */
export function placesNamed(name: string, headings: Heading[], head: Row[]): number[] {
  const named = headings.filter(({ text }) => hasHeading(name, text));
  if (named.length > 0 || !/^[A-Z]{1,3}$/.test(name)) return named.map(({ place }) => place);
  return head.some(({ cells }) => cells.length > placeOf(name)) ? [placeOf(name)] : [];
}

const mostListed = 10;

function naming(row: Row, places: number[]) {
  const listed = places.toSorted((one, other) => one - other).slice(0, mostListed);
  const names = listed.map((place) => `${letterOf(place)} ${JSON.stringify(excerptOf(row.cells[place]))}`);
  return { candidates: listed.map(letterOf), list: new Intl.ListFormat('en').format(names) };
}

export function ambiguousColumn(field: FileField, headings: Row, places: number[]): FieldError {
  const { candidates, list } = naming(headings, places);
  const message = `Columns ${list} could each be the ${field}. Name the column to read.`;
  return {
    path: field,
    message,
    line: headings.line,
    column: candidates.at(-1),
    fault: 'ambiguous_column',
    candidates,
  };
}

export function unclearDiscount(headings: Row, price: number, discounts: number[]): FieldError {
  const message =
    `The prices in ${naming(headings, [price]).list} may be before or after ${naming(headings, discounts).list}. ` +
    'Name the column of final prices. No discount is taken off it.';
  return { ...ambiguousColumn('price', headings, [price, ...discounts]), message };
}

export function missingColumn(field: FileField, wanted: string, headings?: Row, near: number[] = []): FieldError {
  const { candidates, list } = headings && near.length > 0 ? naming(headings, near) : {};
  const message = `No column has the heading ${wanted}. Name the column to read${list ? `, such as ${list}` : ''}.`;
  return { path: field, message, line: headings?.line || undefined, fault: 'missing_column', candidates };
}
