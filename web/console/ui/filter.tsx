import type { JSX } from 'preact';
import { t } from '../../shared/language.js';

interface Props<Value extends string> {
  name: string;
  of: Record<NoInfer<Value>, readonly [string, string, ...unknown[]]>;
  value: Value | undefined;
  onChange(value: NoInfer<Value> | undefined): void;
}

export function Filter<Value extends string>({ name, of, value, onChange }: Props<Value>): JSX.Element {
  return (
    <label class="filter">
      {name}
      <select
        value={value ?? ''}
        onChange={({ currentTarget }) => onChange((currentTarget.value as Value) || undefined)}
      >
        <option value="">{t('All', '全部')}</option>
        {(Object.keys(of) as Value[]).map((option) => (
          <option key={option} value={option}>
            {t(of[option][0], of[option][1])}
          </option>
        ))}
      </select>
    </label>
  );
}
