import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import { t } from '../../shared/language.js';
import { type ButtonProps, DialogButton } from './dialog.js';
import { useDraft } from './draft.js';
import { Form, type Submission } from './form.js';
import type { Values } from './reader.js';
import { announce } from './toast.js';

interface Props<Input, Data> extends ButtonProps, Submission<Input, Data> {
  /** On the button that confirms. The label by default. */
  submit?: string;
  initial?: Values;
  /** Says what did happen, from the server's answer. A sentence passes by. Anything else stays until it is closed. */
  outcome(data: Data): string | JSX.Element;
  /** Says how things stand, if the server found it done already. */
  already?(data: Data): string;
}

/** The button that had the focus has gone with the form. */
const takeFocus = (button: HTMLButtonElement | null): void => button?.focus();

function Steps<Input, Data>({ close, ...props }: Props<Input, Data> & { close(): void }): JSX.Element {
  const draft = useDraft(props.initial ?? {});
  const [shown, show] = useState<ComponentChildren>();
  function onDone(data: Data, unchanged: boolean): void {
    const outcome = unchanged ? (
      <p class="notice warn">
        {t('Someone did this already, so nothing was changed.', '此操作已有人完成，本次未做任何更改。')}{' '}
        {props.already?.(data)}
      </p>
    ) : (
      props.outcome(data)
    );
    if (typeof outcome === 'string') {
      close();
      announce(outcome);
    } else show(outcome);
    props.onDone?.(data, unchanged);
  }
  if (!shown) {
    const submit = props.submit ?? props.label;
    return <Form {...props} {...{ draft, submit, onDone }} danger={props.style === 'danger'} onCancel={close} />;
  }
  return (
    <div class="stack" role="status">
      {shown}
      <div class="row end">
        <button type="button" class="main" ref={takeFocus} onClick={close}>
          {t('Close', '关闭')}
        </button>
      </div>
    </div>
  );
}

/** A button that asks before it changes anything. Its children say what will happen, and have the fields. */
export const Action = <Input, Data>(props: Props<Input, Data>): JSX.Element => (
  <DialogButton {...props}>{(close) => <Steps {...props} close={close} />}</DialogButton>
);
