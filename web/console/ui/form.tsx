import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { type Code, newIdempotencyKey, RefusalError, type Result, unwrap } from '../../../src/client/browser.js';
import { type Text, t } from '../../shared/language.js';
import { noticeEndOfSession, reads } from '../api.js';
import { explainField } from '../words/field-faults.js';
import { explain } from '../words/refusals.js';
import { type Draft, OpenDraft } from './draft.js';
import { Reader, type Values } from './reader.js';

export interface Submission<Input, Data> {
  /** `opened` is what the fields held at first, whatever the server has had since. */
  read?(read: Reader, opened: Values): Input;
  /** `key` stays the same until a try succeeds, so that a second try cannot do the thing twice. */
  send(input: Input, key: string): Promise<Result<Data>>;
  /** `unchanged` if the server found it done already. */
  onDone?(data: Data, unchanged: boolean): void;
  /** Sentences for the refusals that mean something particular here. */
  refusals?: Partial<Record<Code, Text>>;
  /** For a short form that does too much to be sent by Enter in a field. A dangerous one never is. */
  ignoresEnter?: boolean;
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

const typedIn = 'input:not([type=checkbox])';

/** The second half of a double tap may land on a button that the first has just brought up. */
const ignoreRepeat = (event: MouseEvent): unknown => event.detail > 1 && event.preventDefault();

/** The server may name a part of a field, such as `buyerIds.2`, or a group of them, such as `discount`. */
function fieldAt(path: string, form: HTMLFormElement | null): string {
  const names = [...(form?.elements ?? [])].map((field) => field.getAttribute('name') ?? '');
  const isNear = (name: string): boolean => path.startsWith(`${name}.`) || name.startsWith(`${path}.`);
  return names.includes(path) ? path : (names.find(isNear) ?? path);
}

export function Form<Input, Data>(props: Props<Input, Data>): JSX.Element {
  const { draft, submit, onCancel, isReady = true } = props;
  const element = useRef<HTMLFormElement>(null);
  const attempt = useRef({ key: newIdempotencyKey(), isBusy: false }).current;
  const [isBusy, showBusy] = useState(false);
  const [failure, setFailure] = useState<{ error: unknown }>();
  useEffect(() => element.current?.querySelector<HTMLElement>('[aria-invalid=true]')?.focus(), [failure]);

  async function send(input: Input): Promise<void> {
    try {
      const answer = await props.send(input, attempt.key);
      const data = unwrap(answer);
      attempt.key = newIdempotencyKey();
      draft.forget();
      props.onDone?.(data, answer.ok && answer.unchanged === true);
    } catch (error) {
      noticeEndOfSession(error);
      const errors = (error instanceof RefusalError && error.refusal.errors) || [];
      draft.setFaults(
        Object.fromEntries(errors.map((fault) => [fieldAt(fault.path, element.current), explainField(fault)])),
      );
      setFailure({ error });
    }
    // A failure too may mean that the screen is out of date.
    void reads.invalidateQueries();
  }

  async function onSubmit(event: Event): Promise<void> {
    event.preventDefault();
    if (attempt.isBusy) return;
    const reader = new Reader(draft.values);
    const input = props.read?.(reader, draft.base) as Input;
    draft.setFaults(reader.faults);
    if (Object.keys(reader.faults).length > 0) return setFailure({ error: needsCorrecting });
    setFailure(undefined);
    attempt.isBusy = true;
    showBusy(true);
    await send(input);
    attempt.isBusy = false;
    showBusy(false);
  }

  /** Enter sends a short form, such as the log-in. In a long one it is too easily pressed halfway. */
  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== 'Enter') return;
    const [form, target] = [element.current as HTMLFormElement, event.target as Element];
    if (!target.matches('input:not([type=file]), select, [type=submit]')) return;
    const isShort = !draft.isKept && form.querySelectorAll('input').length <= 3 && !form.querySelector('[type=file]');
    const takesEnter = isShort && !props.danger && !props.ignoresEnter;
    const isMeant = target.matches('[type=submit]') || (takesEnter && target.matches(typedIn));
    if (event.repeat || !isMeant) event.preventDefault();
  }

  function cancel(): void {
    if (draft.isKept && draft.isEdited && !confirm(t('Discard what you have typed?', '确定放弃已填写的内容？'))) return;
    draft.forget();
    onCancel?.();
  }

  const isUnsaved = Boolean(onCancel) && draft.isEdited && !draft.isKept;
  const withoutField = Object.entries(draft.faults).filter(([name]) => !element.current?.elements.namedItem(name));
  return (
    <OpenDraft.Provider value={draft}>
      <form ref={element} noValidate data-unsaved={isUnsaved || undefined} {...{ onSubmit, onKeyDown }}>
        {draft.isRestored && (
          <p class="notice info">
            {t('This form has what you typed earlier. It is not saved yet.', '已恢复您先前填写的内容，尚未保存。')}
            <button type="button" onClick={draft.forget}>
              {t('Start afresh', '重新填写')}
            </button>
          </p>
        )}
        <fieldset class="stack" disabled={!submit}>
          {props.children}
        </fieldset>
        {failure && (
          <p class="notice bad" role="alert">
            {t(...explain(failure.error, props.refusals))}
            {withoutField.map(([name, [english, chinese]]) => t(` ${name}: ${english}`, chinese))}
          </p>
        )}
        {submit && (
          <div class="row end">
            {onCancel && (
              <button type="button" disabled={isBusy} onClick={cancel}>
                {t('Cancel', '取消')}
              </button>
            )}
            <button
              type="submit"
              class={props.danger ? 'main danger' : 'main'}
              disabled={!isReady}
              aria-busy={isBusy}
              onClick={ignoreRepeat}
            >
              {submit}
            </button>
          </div>
        )}
      </form>
    </OpenDraft.Provider>
  );
}
