import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import { t } from '../../shared/language.js';
import { type ButtonProps, DialogButton } from './dialog.js';
import { Form, type Submission, useDraft } from './form.js';
import type { Values } from './reader.js';
import { announce } from './toast.js';

interface Props<Input, Data> extends ButtonProps, Submission<Input, Data> {
  /** On the button that confirms. The label by default. */
  submit?: string;
  initial?: Values;
  /** Keeps the dialog open, to show what came of it. */
  result?(data: Data): ComponentChildren;
}

function Steps<Input, Data>({ close, ...props }: Props<Input, Data> & { close(): void }): JSX.Element {
  const draft = useDraft(props.initial ?? {});
  const [done, setDone] = useState<{ data: Data }>();
  function onDone(data: Data): void {
    props.onDone?.(data);
    if (props.result) setDone({ data });
    else {
      close();
      announce(t('Done.', '已完成。'));
    }
  }
  if (!done) {
    const submit = props.submit ?? props.label;
    return <Form {...props} {...{ draft, submit, onDone }} danger={props.style === 'danger'} onCancel={close} />;
  }
  return (
    <div class="stack" role="status">
      {props.result?.(done.data)}
      <div class="row end">
        <button type="button" class="main" onClick={close}>
          {t('Close', '关闭')}
        </button>
      </div>
    </div>
  );
}

/** A button that asks before it changes anything. Its children are the question and the fields. */
export const Action = <Input, Data>(props: Props<Input, Data>): JSX.Element => (
  <DialogButton {...props}>{(close) => <Steps {...props} close={close} />}</DialogButton>
);
