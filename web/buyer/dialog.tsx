import './dialog.css';
import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

interface Props {
  heading: string;
  busy?: boolean;
  /** Without it, the dialog cannot be dismissed. */
  onClose?: (() => void) | undefined;
  children?: ComponentChildren;
}

export function Dialog({ heading, busy, onClose, children }: Props): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const element = dialog.current as HTMLDialogElement;
    element.showModal();
    // Not on a button, where a second press of Enter would leave the waiting room.
    (element.querySelector('input') ?? element.querySelector('h2'))?.focus();
    // Closing gives the focus back to where it was.
    return () => element.close();
  }, []);
  const onClosed = (): void => {
    if (!dialog.current?.isConnected) return;
    if (onClose) onClose();
    else dialog.current.showModal();
  };
  return (
    <dialog ref={dialog} aria-labelledby="dialog-heading" onClose={onClosed}>
      {busy && <div class="spinner" />}
      <h2 id="dialog-heading" tabIndex={-1}>
        {heading}
      </h2>
      {children}
    </dialog>
  );
}
