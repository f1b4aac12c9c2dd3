import type { AudienceFileChoices } from '../../protocol/imports.js';
import { ambiguousColumn, candidatesFor, hasHeading, missingColumn, placesNamed, rankOf } from './choose-column.js';
import { type Faults, Flaw } from './faults.js';
import { type Heading, headingOf, headingsOf } from './headings.js';
import { knownHeadings, lastOfHeadings, likelyHeadings, likelyTitle, standsOut, under } from './id-headings.js';
import { idMeaning } from './id-names.js';
import { widthOf } from './row-shapes.js';
import { filledIn, isFilled, type Row } from './rows.js';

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
    return { place, headings: lastOfHeadings(headings, head, place), width: widthOf(headings) };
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
  if (!wide) return withNoKnownHeading(place, place + 1);
  return missing('buyerId or 用户ID', headings && filledIn(headings) > 1 ? headings : wide);
}
