import type { AudienceFileChoices } from '../../protocol/imports.js';
import { ambiguousColumn, candidatesFor, hasHeading, missingColumn, placesNamed, rankOf } from './choose-column.js';
import { type Faults, Flaw } from './faults.js';
import { type Heading, headingOf, headingsOf } from './headings.js';
import { firstVagueRank, headingWords, idMeaning, titleWords } from './id-names.js';
import { widthOf } from './row-shapes.js';
import { filledIn, isFilled, type Row, textOf } from './rows.js';

export interface IdColumn {
  /** Absent if a fault was added. */
  place?: number;
  /** Absent from a bare list. */
  headings: Row | undefined;
  /** How many cells a row may have. */
  width?: number;
}

export const isIdHeading = (text: string, chosen: string | undefined): boolean =>
  rankOf(idMeaning, headingOf(text)) < Infinity || hasHeading(chosen, text);

const isProse = (text: string): boolean => /\s|\p{Script=Han}/u.test(text);
const isTitle = (text: string): boolean => text === '' || isProse(text) || titleWords.test(text);
/** Excel calls a column with no name `Column1`. */
const looksLikeId = (text: string): boolean => /[\d@]/.test(text) && !/^(column|列) ?\d+$/i.test(text);
const looksLikeHeading = (text: string): boolean =>
  !looksLikeId(text) && headingWords.test(headingOf(text).words.join(' '));

const textsOf = ({ cells }: Row): string[] => Array.from(cells, textOf);
const under = (headings: Row | undefined, head: Row[]): Row[] =>
  head.filter(({ line }) => line > (headings?.line ?? 0));

/** Of the surest name that the row has. */
const rankOfRow = (row: Row): number => Math.min(...headingsOf(row).map((heading) => rankOf(idMeaning, heading)));

/** A vague name, such as `Members`, could also be an id further down, or a title above the headings. */
function knownHeadings(head: Row[]): Row | undefined {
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
function likelyHeadings(rows: Row[], place: number): Row | undefined {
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

/** Its last row. Rows are a title only if they read like one and the rest do not. */
function likelyTitle(head: Row[], place: number): Row | undefined {
  const texts = head.map(({ cells }) => textOf(cells[place]));
  const last = texts.findLastIndex((text) => titleWords.test(text));
  const rest = texts.slice(last + 1);
  return rest.length > 0 && !rest.some(isProse) && texts.slice(0, last + 1).every(isTitle) ? head[last] : undefined;
}

/** Fewer cells than this show no pattern. */
const cellsOfAPattern = 3;

/** Whether some column has words in the first row, and nothing but ids or numbers under them. */
function standsOut([first, ...rest]: Row[]): boolean {
  const isPlainId = (text: string): boolean => looksLikeId(text) && !isProse(text);
  const isOdd = (text: string, place: number): boolean =>
    text !== '' && !isPlainId(text) && rest.every(({ cells }) => isPlainId(textOf(cells[place])));
  return first !== undefined && textsOf(first).filter(isOdd).length * rest.length >= cellsOfAPattern;
}

const unclearHeading = new Flaw(
  'unclear_heading',
  'This row is unlike those under it. Say whether the first row is a heading or an id.',
);

export function findIdColumn(head: Row[], { column, firstRow }: AudienceFileChoices, faults: Faults): IdColumn {
  const mayHead = firstRow === 'id' ? [] : head;
  const firstWide = (rows: Row[]) => rows.find((row) => filledIn(row) > 1);

  function underHeadings(headings: Row, places: number[]): IdColumn {
    if (places.length > 1) {
      faults.add(ambiguousColumn('buyerId', headings, places));
      return { headings };
    }
    const place = places[0] as number;
    // Headings may take two rows, as in two languages. Onrush's own export has one, and any text under it.
    const rest = under(headings, head);
    const second = rankOfRow(headings) > 0 && likelyHeadings(rest, place) === rest[0] ? rest[0] : undefined;
    const last = second && looksLikeHeading(textOf(second.cells[place])) ? second : headings;
    return { place, headings: last, width: widthOf(headings) };
  }

  function withNoKnownHeading(place: number, width?: number): IdColumn {
    const likely = likelyHeadings(mayHead, place);
    const headings = likely ?? likelyTitle(mayHead, place);
    const rows = under(headings, mayHead);
    const odd = !likely && standsOut(rows) ? rows[0] : undefined;
    if (firstRow === 'heading') return { place, headings: odd ?? headings ?? head[0], width };
    if (odd) faults.inCell(odd, place, 'buyerId', unclearHeading);
    return { place, headings, width };
  }

  function missing(wanted: string, headings: Row | undefined): IdColumn {
    const near = headings && candidatesFor(idMeaning, headingsOf(headings)).rivals.map(({ place }) => place);
    faults.add(missingColumn('buyerId', wanted, headings, near));
    return { headings };
  }

  const known = knownHeadings(mayHead);
  if (column !== undefined) {
    const named = mayHead.find((row) => placesNamed(column, headingsOf(row), []).length > 0);
    if (named) return underHeadings(named, placesNamed(column, headingsOf(named), []));
    const [place] = placesNamed(column, [], head);
    if (place === undefined) return missing(column, known ?? firstWide(head));
    return known && isFilled(known.cells[place]) ? underHeadings(known, [place]) : withNoKnownHeading(place);
  }
  if (known) {
    const { chosen, rivals } = candidatesFor(idMeaning, headingsOf(known));
    const places = [chosen as Heading, ...rivals].map(({ place }) => place);
    return underHeadings(known, places);
  }
  const place = (head.at(-1) as Row).cells.findIndex(isFilled);
  const headings = likelyHeadings(mayHead, place);
  const wide = firstWide(under(headings ?? likelyTitle(mayHead, place), head));
  return wide
    ? missing('buyerId or 用户ID', firstWide(headings ? [headings] : []) ?? wide)
    : withNoKnownHeading(place, place + 1);
}
