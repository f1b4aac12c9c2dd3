import type { ComponentChildren, InputHTMLAttributes, JSX } from 'preact';
import { useId } from 'preact/hooks';
import { type Text, t } from '../../shared/language.js';
import { useOpenDraft } from './draft.js';
import { onIf } from './reader.js';

export interface Labelled {
  name: string;
  label: string;
  hint?: string;
}

/** For a form whose labels stand in a table. Gives the `name` and the `label` of a field, in the present language. */
export const namedFrom =
  <Name extends string>(labels: Record<Name, Text>) =>
  (name: Name): Labelled => ({ name, label: t(...(labels[name] as Text)) });

interface Control {
  id: string;
  name: string;
  value: string;
  onInput(event: { currentTarget: { value: string } }): void;
}

function Frame(props: Labelled & { children(control: Control): ComponentChildren }): JSX.Element {
  const { name, label, hint } = props;
  const { values, faults, change } = useOpenDraft();
  const id = useId();
  const fault = faults[name];
  const note = fault ? t(...fault) : hint;
  const control: Control = {
    id,
    name,
    value: values[name] ?? '',
    onInput: ({ currentTarget }) => change({ [name]: currentTarget.value }),
    ...{ 'aria-invalid': Boolean(fault), 'aria-describedby': note && `${id}-note` },
  };
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {props.children(control)}
      {note && (
        <small id={`${id}-note`} class={fault ? 'fault' : 'faint'}>
          {note}
        </small>
      )}
    </div>
  );
}

type Extras = Pick<InputHTMLAttributes<HTMLInputElement>, 'placeholder' | 'autoComplete' | 'readOnly' | 'inputMode'>;

export function Field(props: Labelled & Extras & { type?: 'password' | 'date' | 'datetime-local' }): JSX.Element {
  const { name, label, hint, ...extras } = props;
  return <Frame {...props}>{(control) => <input autoComplete="off" {...(extras as Extras)} {...control} />}</Frame>;
}

export const NumberField = (props: Labelled & Extras): JSX.Element => <Field inputMode="decimal" {...props} />;

/** Names the form's `currency` in its label. */
export function MoneyField(props: Labelled & Extras): JSX.Element {
  const { currency } = useOpenDraft().values;
  return <NumberField {...props} label={t(`${props.label} (${currency})`, `${props.label}（${currency}）`)} />;
}

export const TextArea = (props: Labelled): JSX.Element => (
  <Frame {...props}>{(control) => <textarea rows={3} {...control} />}</Frame>
);

export function Select(props: Labelled & { of: Record<string, Text | string> }): JSX.Element {
  return (
    <Frame {...props}>
      {(control) => (
        <select {...control}>
          {Object.entries(props.of).map(([value, text]) => (
            <option key={value} value={value}>
              {typeof text === 'string' ? text : t(...text)}
            </option>
          ))}
        </select>
      )}
    </Frame>
  );
}

export function Check({ name, label, hint }: Labelled): JSX.Element {
  const { values, change } = useOpenDraft();
  return (
    <label class="check">
      <input
        type="checkbox"
        name={name}
        checked={Boolean(values[name])}
        onChange={({ currentTarget }) => change({ [name]: onIf(currentTarget.checked) })}
      />
      <span>
        {label}
        {hint && <small class="faint">{hint}</small>}
      </span>
    </label>
  );
}

/** Fields that may be at fault together. */
export function Group({ name, label, children }: Labelled & { children: ComponentChildren }): JSX.Element {
  const fault = useOpenDraft().faults[name];
  return (
    <fieldset name={name} class="field" tabIndex={-1} aria-invalid={Boolean(fault)}>
      <legend>{label}</legend>
      {children}
      {fault && <small class="fault">{t(...fault)}</small>}
    </fieldset>
  );
}

/** One checkbox for each choice, for `Reader.ticked`. */
export const Checks = ({ of, ...group }: Labelled & { of: Record<string, Text> }): JSX.Element => (
  <Group {...group}>
    {Object.entries(of).map(([choice, text]) => (
      <Check key={choice} name={`${group.name}.${choice}`} label={t(...text)} />
    ))}
  </Group>
);
