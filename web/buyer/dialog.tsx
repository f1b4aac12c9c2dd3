import './dialog.css';
import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { t } from '../shared/language.js';
import { useModal } from '../shared/use-modal.js';
import { isStray } from './tap-runs.js';

interface Props {
  heading: string;
  busy?: boolean;
  /** Without it, the dialog cannot be dismissed. */
  onClose?: (() => void) | undefined;
  children?: ComponentChildren;
}

export function Dialog({ heading, busy, onClose, children }: Props): JSX.Element {
  const dialog = useModal();
  useLayoutEffect(() => {
    const element = dialog.current as HTMLDialogElement;
    // Not on a button, where a second press of Enter would leave the waiting room.
    (element.querySelector('input') ?? element.querySelector('h2'))?.focus();
  }, []);
  const [shownAt] = useState(() => performance.now());
  const dropStray = (click: MouseEvent): void => {
    if (!isStray(click, shownAt)) return;
    click.preventDefault();
    click.stopPropagation();
  };
  const onClosed = (): void => {
    if (!dialog.current?.isConnected) return;
    if (onClose) onClose();
    else dialog.current.showModal();
  };
  return (
    <dialog ref={dialog} aria-labelledby="dialog-heading" onClose={onClosed} onClickCapture={dropStray}>
      {busy && <div class="spinner" />}
      <h2 id="dialog-heading" tabIndex={-1}>
        {heading}
      </h2>
      {children}
    </dialog>
  );
}

interface ButtonProps {
  onClick(): void;
  children: string;
}

export const PlainButton = ({ onClick, children }: ButtonProps): JSX.Element => (
  <button type="button" class="button plain" onClick={() => onClick()}>
    {children}
  </button>
);

export const OkButton = ({ onClick }: { onClick(): void }): JSX.Element => (
  <div class="buttons">
    <button type="button" class="button" onClick={onClick}>
      {t('OK', '知道了')}
    </button>
  </div>
);
