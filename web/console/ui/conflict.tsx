import type { JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { type Text, t } from '../../shared/language.js';
import { type Draft, differing, useDraft } from './draft.js';
import { Reader, type Values } from './reader.js';
import { Table } from './table.js';

export interface Revision {
  draft: Draft;
  /** The values that the draft began from. */
  base: Values;
  /** The fields that someone else has changed since. */
  changed: string[];
  /** The fields that this operator has changed. */
  mine: string[];
  latest: Values;
  startFrom(base: Values, kept?: Values): void;
}

/** A draft of something that others may edit too. `latest` is what the server has now. */
export function useRevision(latest: Values, labels: Record<string, Text>, keptAs?: string): Revision {
  const draft = useDraft(latest, keptAs);
  const { base, restart: startFrom } = draft;
  const changed = differing(Object.keys(labels), base, latest);
  const mine = differing(Object.keys(draft.values), base, draft.values);
  // With nothing typed, there is nothing to conflict with.
  useLayoutEffect(() => {
    if (changed.length > 0 && mine.length === 0) startFrom(latest);
  });
  return { draft, base, latest, changed, mine, startFrom };
}

/** Only what this operator has changed, so that a save cannot undo anything else. */
export function readChanges<Edit extends object>(read: Reader, base: Values, readAll: (read: Reader) => Edit): Edit {
  const before = readAll(new Reader(base));
  const changes = Object.entries(readAll(read)).filter(
    ([name, value]) => JSON.stringify(value) !== JSON.stringify(before[name as keyof Edit]),
  );
  return Object.fromEntries(changes) as Edit;
}

const shown = (value: string | undefined): string => (value === 'on' ? '✓' : value || '—');

export function Conflict({
  revision,
  labels,
}: {
  revision: Revision;
  labels: Record<string, Text>;
}): JSX.Element | null {
  const { draft, latest, changed, mine, startFrom } = revision;
  if (changed.length === 0) return null;
  const keepMine = (): void =>
    startFrom(latest, Object.fromEntries(mine.map((name) => [name, draft.values[name] ?? ''])));
  return (
    <div class="notice warn stack" role="alert">
      <strong>
        {t('Someone else has changed this while you were editing.', '在您编辑期间，其他人修改了此内容。')}
      </strong>
      <Table
        rows={changed}
        empty=""
        columns={[
          [t('Field', '字段'), (name) => t(...(labels[name] as Text))],
          [t('Theirs', '对方的修改'), (name) => shown(latest[name])],
          [
            t('Yours', '您的修改'),
            (name) => (mine.includes(name) ? shown(draft.values[name]) : t('Not changed', '未修改')),
          ],
        ]}
      />
      <div class="row">
        <button type="button" onClick={keepMine}>
          {t('Put my changes on top of theirs', '在对方的基础上保留我的修改')}
        </button>
        <button type="button" onClick={() => startFrom(latest)}>
          {t('Drop my changes', '放弃我的修改')}
        </button>
      </div>
    </div>
  );
}
