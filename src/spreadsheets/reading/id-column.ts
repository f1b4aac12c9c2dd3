import { unreadable } from './faults.js';
import { keyOf, type Names, placesOf, rankOf } from './headings.js';
import { isFilled, letterOf, placeOf, type Row, textOf } from './rows.js';

export interface IdColumn {
  place: number;
  /** Absent from a bare list. */
  headings: Row | undefined;
  /** How many cells a row may have. */
  width: number;
}

const english = ['buyer', 'user', 'member', 'customer', 'account'];
const chinese = ['买家', '用户', '会员', '客户', '顾客'];

const names: Names = [
  'buyerid buyerids 买家id',
  [
    ...english.flatMap((word) => ['id', 'ids', 'no', 'number'].map((end) => word + end)),
    ...chinese.flatMap((word) => ['id', '编号', '编码', '号', '账号', '标识'].map((end) => word + end)),
    'uid',
  ].join(' '),
  ['id ids openid unionid 账号 帐号', ...english, ...english.map((word) => `${word}s`), ...chinese].join(' '),
  'username email phone mobile 用户名 邮箱 手机 手机号 手机号码 会员卡号 编号',
];

/** From this group on, a name could also be somebody's id. */
const firstVagueRank = 2;

const titleWords =
  /^(#\s|sep=)|名单|列表|清单|白名单|人群|导出|用户|会员|客户|买家|号码|\b(list|export(ed)?|report|audience|generated|ids|(buyer|user|member|customer)s)\b/i;

export const isIdHeading = (text: string, chosen: string | undefined): boolean =>
  rankOf(names, text) >= 0 || (chosen !== undefined && keyOf(text) === keyOf(chosen));

const isProse = (text: string): boolean => /\s|\p{Script=Han}/u.test(text);
const filledIn = ({ cells }: Row): number => cells.filter(isFilled).length;

function below(headings: Row, [place, second]: number[]): IdColumn {
  if (second === undefined)
    return { place: place as number, headings, width: headings.cells.findLastIndex(isFilled) + 1 };
  const both = `${letterOf(place as number)} and ${letterOf(second)}`;
  throw unreadable('ambiguous_column', `Columns ${both} could each hold the ids. Choose the column.`, headings.line);
}

/** Rows are passed over as a title only if they read like one and the rest do not. In doubt, a row is an id. */
function withoutKnownHeading(head: Row[], place: number, width: number): IdColumn {
  const texts = head.map(({ cells }) => textOf(cells[place]));
  const last = texts.findLastIndex((text) => titleWords.test(text));
  const isTitle = (text: string): boolean => text === '' || isProse(text) || titleWords.test(text);
  const rest = texts.slice(last + 1);
  const hasTitle = rest.length > 0 && !rest.some(isProse) && texts.slice(0, last + 1).every(isTitle);
  return { place, headings: hasTitle ? head[last] : undefined, width };
}

function chosenColumn(head: Row[], chosen: string): IdColumn {
  const placesIn = ({ cells }: Row): number[] =>
    cells.flatMap((cell, place) => (textOf(cell).toLowerCase() === chosen.toLowerCase() ? [place] : []));
  const isLetter = /^[A-Z]$/.test(chosen);
  const named = isLetter ? undefined : head.find((row) => placesIn(row).length > 0);
  if (named) return below(named, placesIn(named));
  if (!/^[A-Z]{1,2}$/.test(chosen)) throw unreadable('missing_column', `No column has the heading ${chosen}.`);
  const place = placeOf(chosen);
  const headings = head.find((row) => filledIn(row) > 1 && placesOf(names, row).length > 0);
  return headings ? below(headings, [place]) : withoutKnownHeading(head, place, Infinity);
}

function findHeadings(head: Row[]): Row | undefined {
  const ranks = head.map((row, index) => {
    const rank = rankOf(names, textOf(row.cells[placesOf(names, row)[0] ?? -1]));
    const above = head.slice(0, index);
    const isFirstOfTable = above.every(
      (earlier) => filledIn(earlier) < filledIn(row) || earlier.cells.some((cell) => isProse(textOf(cell))),
    );
    return rank >= 0 && (rank < firstVagueRank || isFirstOfTable) ? rank : Infinity;
  });
  const best = Math.min(...ranks);
  return best === Infinity ? undefined : head[ranks.indexOf(best)];
}

/** `chosen` is a heading or a letter. */
export function findIdColumn(head: Row[], chosen: string | undefined): IdColumn {
  if (chosen !== undefined) return chosenColumn(head, chosen);
  const headings = findHeadings(head);
  if (headings) return below(headings, placesOf(names, headings));
  const last = head.at(-1) as Row;
  const place = last.cells.findIndex(isFilled);
  const bare = withoutKnownHeading(head, place, place + 1);
  const wide = head.find((row) => row.line > (bare.headings?.line ?? 0) && filledIn(row) > 1);
  if (!wide) return bare;
  const message =
    'There are several columns, and none has the heading buyerId or 用户ID. Add it, or choose the column.';
  throw unreadable('missing_column', message, wide.line);
}
