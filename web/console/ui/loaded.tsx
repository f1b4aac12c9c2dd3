import type { ComponentChildren, JSX } from 'preact';
import { t } from '../../shared/language.js';
import { explainQuery } from '../words/field-faults.js';
import { explain } from '../words/refusals.js';

interface Props<Data> {
  read: { data: Data | undefined; error: Error | null; refetch(): unknown };
  children(data: Data): ComponentChildren;
}

/** When a refresh fails, what was read before stays on the screen under the warning. */
export function Loaded<Data>({ read: { data, error, refetch }, children }: Props<Data>): JSX.Element {
  return (
    <>
      {error && (
        <p class="notice bad" role="alert">
          <span>
            {t(...(explainQuery(error) ?? explain(error)))}{' '}
            {data !== undefined && t('What is shown may be out of date.', '以下内容可能已过时。')}
          </span>
          <button type="button" onClick={() => refetch()}>
            {t('Try again', '重试')}
          </button>
        </p>
      )}
      {data !== undefined && children(data)}
      {data === undefined && !error && (
        <p class="empty loading" role="status">
          {t('Loading…', '加载中…')}
        </p>
      )}
    </>
  );
}
