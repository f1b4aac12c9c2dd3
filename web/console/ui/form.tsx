import { type ComponentChildren, createContext, type JSX } from 'preact';
import { useContext, useEffect, useRef, useState } from 'preact/hooks';
import { type Code, newIdempotencyKey, RefusalError, type Result, unwrap } from '../../../src/client/browser.js';
import { type Text, t } from '../../shared/language.js';
import { noticeEndOfSession, reads } from '../api.js';
import { explain, explainField } from '../words/refusals.js';
import { type Faults, Reader, type Values } from './reader.js';

export interface Draft {
  values: Values;
  faults: Faults;
  change(changes: Values): void;
  replace(values: Values): void;
  setFaults(faults: Faults): void;
}

export function useDraft(initial: Values | (() => Values)): Draft {
  const [values, replace] = useState(initial);
  const [faults, setFaults] = useState<Faults>({});
  function change(changes: Values): void {
    replace((before) => ({ ...before, ...changes }));
    setFaults((before) => Object.fromEntries(Object.entries(before).filter(([name]) => !(name in changes))));
  }
  return { values, faults, change, replace, setFaults };
}

const OpenDraft = createContext<Draft | undefined>(undefined);

/** For what stands inside a `Form`. */
export const useOpenDraft = (): Draft => useContext(OpenDraft) as Draft;

export interface Submission<Input, Data> {
  /** `opened` is what the fields held at first, whatever the server has had since. */
  read?(read: Reader, opened: Values): Input;
  /** `key` stays the same until a try succeeds, so that a second try cannot do the thing twice. */
  send(input: Input, key: string): Promise<Result<Data>>;
  onDone?(data: Data): void;
  /** Sentences for the refusals that mean something particular here. */
  refusals?: Partial<Record<Code, Text>>;
  children?: ComponentChildren;
}

interface Props<Input, Data> extends Submission<Input, Data> {
  draft: Draft;
  /** With none, the form is only to be read. */
  submit: string | false;
  danger?: boolean;
  isReady?: boolean;
  onCancel?(): void;
}

const needsCorrecting = new RefusalError({ ok: false, code: 'invalid_request', detail: '' });

export function Form<Input, Data>(props: Props<Input, Data>): JSX.Element {
  const { draft, submit, onCancel, isReady = true } = props;
  const element = useRef<HTMLFormElement>(null);
  const attempt = useRef({ key: newIdempotencyKey(), isBusy: false }).current;
  const [opened] = useState(draft.values);
  const [isBusy, showBusy] = useState(false);
  const [failure, setFailure] = useState<{ error: unknown }>();
  useEffect(() => element.current?.querySelector<HTMLElement>('[aria-invalid=true]')?.focus(), [failure]);

  async function send(input: Input): Promise<void> {
    try {
      const data = unwrap(await props.send(input, attempt.key));
      attempt.key = newIdempotencyKey();
      props.onDone?.(data);
    } catch (error) {
      noticeEndOfSession(error);
      const errors = (error instanceof RefusalError && error.refusal.errors) || [];
      draft.setFaults(Object.fromEntries(errors.map(({ path, message }) => [path, explainField(message)])));
      setFailure({ error });
    }
    // A failure too may mean that the screen is out of date.
    void reads.invalidateQueries();
  }

  async function onSubmit(event: Event): Promise<void> {
    event.preventDefault();
    // A dialog's form may stand inside another.
    event.stopPropagation();
    if (attempt.isBusy) return;
    const reader = new Reader(draft.values);
    const input = props.read?.(reader, opened) as Input;
    draft.setFaults(reader.faults);
    if (Object.keys(reader.faults).length > 0) return setFailure({ error: needsCorrecting });
    setFailure(undefined);
    attempt.isBusy = true;
    showBusy(true);
    await send(input);
    attempt.isBusy = false;
    showBusy(false);
  }

  const withoutField = Object.entries(draft.faults).filter(([name]) => !element.current?.elements.namedItem(name));
  return (
    <OpenDraft.Provider value={draft}>
      <form ref={element} noValidate onSubmit={onSubmit}>
        <fieldset class="stack" disabled={!submit}>
          {props.children}
        </fieldset>
        {failure && (
          <p class="notice bad" role="alert">
            {t(...explain(failure.error, props.refusals))}
            {withoutField.map(([name, fault]) => ` ${name}: ${t(...fault)}`)}
          </p>
        )}
        {submit && (
          <div class="row end">
            {onCancel && (
              <button type="button" disabled={isBusy} onClick={onCancel}>
                {t('Cancel', '取消')}
              </button>
            )}
            <button type="submit" class={props.danger ? 'main danger' : 'main'} disabled={!isReady} aria-busy={isBusy}>
              {submit}
            </button>
          </div>
        )}
      </form>
    </OpenDraft.Provider>
  );
}
