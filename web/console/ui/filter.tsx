import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { t } from '../../shared/language.js';
import { useParams } from '../address.js';

type Choices<Value extends string> = Record<Value, readonly [string, string, ...unknown[]]>;

function useParam(param: string): [string | undefined, (value: string | undefined) => void] {
  const [params, addressWith] = useParams();
  // Another filter makes another list, which starts from its top.
  const cursors = Object.keys(params).filter((name) => name.endsWith('After'));
  const fromTop = Object.fromEntries(cursors.map((name) => [name, undefined]));
  return [params[param], (value) => location.replace(addressWith({ ...fromTop, [param]: value }))];
}

/** Gives the text that the address has under `param`, and the box that sets it. */
export function useSearch(param: string, label: string, maxLength: number): [string | undefined, JSX.Element] {
  const [text, narrow] = useParam(param);
  function onSubmit(event: SubmitEvent & { currentTarget: HTMLFormElement }): void {
    event.preventDefault();
    narrow(String(new FormData(event.currentTarget).get(param)).trim() || undefined);
  }
  const box = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    if (box.current) box.current.value = text ?? '';
  }, [text]);
  return [
    text || undefined,
    <search>
      <form class="search" onSubmit={onSubmit}>
        <input
          ref={box}
          name={param}
          type="search"
          maxLength={maxLength}
          aria-label={label}
          placeholder={label}
          onInput={({ currentTarget }) => currentTarget.value || narrow(undefined)}
        />
        <button type="submit">{t('Find', '查找')}</button>
      </form>
    </search>,
  ];
}

/** Gives the choice that the address has under `param`, which is undefined for "All", and the control that sets it. */
export function useFilter<Value extends string>(
  param: string,
  label: string,
  of: Choices<Value>,
  atFirst?: NoInfer<Value>,
): [Value | undefined, JSX.Element] {
  const [chosen, narrow] = useParam(param);
  const options = Object.keys(of) as Value[];
  const value = options.find((option) => option === (chosen ?? atFirst));
  function choose({ currentTarget }: { currentTarget: HTMLSelectElement }): void {
    narrow(currentTarget.value === (atFirst ?? '') ? undefined : currentTarget.value);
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
