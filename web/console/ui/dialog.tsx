import type { ComponentChildren, JSX } from 'preact';
import { useId, useState } from 'preact/hooks';
import type { OperatorRole } from '../../../src/protocol/access.js';
import { useModal } from '../../shared/use-modal.js';
import { useIsAtLeast } from '../access/roles.js';

interface Props {
  title: string;
  look?: 'wide' | 'covering';
  onClose(): void;
  children: ComponentChildren;
}

/** Closing would not take back a call that is on its way, and would hide what came of it. */
function stayWhileBusy(event: Event): void {
  if ((event.currentTarget as Element).querySelector('[aria-busy=true]')) event.preventDefault();
}

export function Dialog({ title, look, onClose, children }: Props): JSX.Element {
  const dialog = useModal();
  const id = useId();
  return (
    <dialog ref={dialog} class={look} aria-labelledby={id} onCancel={stayWhileBusy} onClose={onClose}>
      <h2 id={id}>{title}</h2>
      {children}
    </dialog>
  );
}

export interface ButtonProps {
  label: string;
  /** Of the dialog. The label by default. */
  title?: string;
  /** The least role that sees the button. `editor` by default. */
  needs?: OperatorRole;
  style?: 'main' | 'danger';
  look?: 'wide';
}

export function DialogButton(
  props: ButtonProps & { children(close: () => void): ComponentChildren },
): JSX.Element | null {
  const { label, title = label, needs = 'editor', style, look } = props;
  const [isOpen, setOpen] = useState(false);
  const close = (): void => setOpen(false);
  if (!useIsAtLeast(needs)) return null;
  return (
    <>
      <button type="button" class={style} onClick={() => setOpen(true)}>
        {label}
      </button>
      {isOpen && (
        <Dialog title={title} look={look} onClose={close}>
          {props.children(close)}
        </Dialog>
      )}
    </>
  );
}
