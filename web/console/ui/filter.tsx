import type { JSX } from 'preact';
import { t } from '../../shared/language.js';
import { useParams } from '../address.js';

type Choices<Value extends string> = Record<Value, readonly [string, string, ...unknown[]]>;

/** Gives the choice that the address has under `param`, which is undefined for "All", and the control that sets it. */
export function useFilter<Value extends string>(
  param: string,
  label: string,
  of: Choices<Value>,
  atFirst?: NoInfer<Value>,
): [Value | undefined, JSX.Element] {
  const [params, addressWith] = useParams();
  const options = Object.keys(of) as Value[];
  const value = options.find((option) => option === (params[param] ?? atFirst));
  function choose({ currentTarget }: { currentTarget: HTMLSelectElement }): void {
    const chosen = currentTarget.value === (atFirst ?? '') ? undefined : currentTarget.value;
    // Another filter makes another list, which starts from its top.
    const cursors = Object.keys(params).filter((name) => name.endsWith('After'));
    location.replace(addressWith({ ...Object.fromEntries(cursors.map((name) => [name, undefined])), [param]: chosen }));
  }
  return [
    value,
    <label class="filter">
      {label}
      <select value={value ?? ''} onChange={choose}>
        <option value="">{t('All', '全部')}</option>
        {options.map((option) => (
          <option key={option} value={option}>
            {t(of[option][0], of[option][1])}
          </option>
        ))}
      </select>
    </label>,
  ];
}
