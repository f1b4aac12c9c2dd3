import { useInfiniteQuery } from '@tanstack/preact-query';
import type { ComponentChildren, JSX } from 'preact';
import { type Page, type Result, unwrap } from '../../../src/client/browser.js';
import { t } from '../../shared/language.js';
import { Loaded } from './loaded.js';

export type Column<Row> = [
  heading: string,
  cell: (row: Row) => ComponentChildren,
  style?: 'number' | 'code' | 'time' | 'actions',
];

interface Props<Row> {
  columns: (Column<Row> | false)[];
  /** Says why there is nothing, and what to do next. */
  empty: string;
}

export function Table<Row>({ rows, empty, ...props }: Props<Row> & { rows: Row[] }): JSX.Element {
  if (rows.length === 0) return <p class="empty">{empty}</p>;
  const columns = props.columns.filter((column) => column !== false);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard can scroll only what has the focus
    <div class="table" tabIndex={0}>
      <table>
        <thead>
          <tr>
            {columns.map(([heading, , style]) => (
              <th key={heading} class={style === 'number' ? style : undefined}>
                <span class={style === 'actions' ? 'unseen' : undefined}>{heading}</span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, place) => (
            // A dialog that is open in a row must stay with it when the list moves.
            <tr key={(row as { id?: string }).id ?? place}>
              {columns.map(([heading, cell, style]) => (
                <td key={heading} class={style}>
                  {cell(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

interface ListProps<Row> extends Props<Row> {
  /** Names the list with its filters. */
  name: unknown[];
  read(page: { after?: string; limit: number; order: 'newest' }): Promise<Result<Page<Row>>>;
}

/** A list of the API, newest first, a page at a time. */
export function List<Row>({ name, read, ...table }: ListProps<Row>): JSX.Element {
  const pages = useInfiniteQuery({
    queryKey: ['list', ...name],
    queryFn: async ({ pageParam }) => unwrap(await read({ after: pageParam || undefined, limit: 50, order: 'newest' })),
    initialPageParam: '',
    getNextPageParam: ({ next }) => next,
  });
  return (
    <Loaded read={pages}>
      {(data) => (
        <>
          <Table {...table} rows={data.pages.flatMap((page) => page.data)} />
          {pages.hasNextPage && (
            <button type="button" class="more" onClick={() => pages.isFetchingNextPage || pages.fetchNextPage()}>
              {t('Show more', '加载更多')}
            </button>
          )}
        </>
      )}
    </Loaded>
  );
}
