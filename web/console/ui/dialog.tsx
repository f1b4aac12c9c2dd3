import type { ComponentChildren, JSX } from 'preact';
import { useId, useLayoutEffect } from 'preact/hooks';
import type { OperatorRole } from '../../../src/protocol/access.js';
import { useModal } from '../../shared/use-modal.js';
import { useRedraw } from '../../shared/use-redraw.js';
import { useIsAtLeast } from '../access/roles.js';
import { mayLeave } from './leaving.js';

interface Props {
  title: string;
  look?: 'wide' | 'covering';
  onClose(): void;
  children: ComponentChildren;
}

export function Dialog({ title, look, onClose, children }: Props): JSX.Element {
  const dialog = useModal();
  const id = useId();
  // Chromium lets a page hold back only one `cancel` in a row, so the key itself is stopped.
  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== 'Escape' || event.isComposing) return;
    event.preventDefault();
    if (mayLeave(dialog.current as Element)) onClose();
  }
  function onCancel(event: Event): void {
    if (event.target === dialog.current && !mayLeave(dialog.current as Element)) event.preventDefault();
  }
  return (
    <dialog ref={dialog} class={look} aria-labelledby={id} {...{ onKeyDown, onCancel, onClose }}>
      <h2 id={id}>{title}</h2>
      {children}
    </dialog>
  );
}

const openDialogs = new Map<string, JSX.Element>();

let drawDialogs = (): void => {};

/** They stand apart from their buttons, so a dialog stays when a refresh takes its row or its button away. */
export function OpenDialogs(): JSX.Element {
  drawDialogs = useRedraw();
  useLayoutEffect(() => () => openDialogs.clear(), []);
  return <>{[...openDialogs.values()]}</>;
}

export interface ButtonProps {
  label: string;
  /** Of the dialog. It names what is acted on, such as `Void “Autumn sale”?`. */
  title: string;
  /** The least role that sees the button. `editor` by default. */
  needs?: OperatorRole;
  style?: 'main' | 'danger';
  look?: 'wide';
}

export function DialogButton(
  props: ButtonProps & { children(close: () => void): ComponentChildren },
): JSX.Element | null {
  const { label, title, needs = 'editor', style, look } = props;
  const id = useId();
  function close(): void {
    openDialogs.delete(id);
    drawDialogs();
  }
  function show(): void {
    openDialogs.set(
      id,
      <Dialog key={id} title={title} look={look} onClose={close}>
        {props.children(close)}
      </Dialog>,
    );
    drawDialogs();
  }
  useLayoutEffect(() => {
    if (openDialogs.has(id)) show();
  });
  if (!useIsAtLeast(needs)) return null;
  return (
    <button type="button" class={style} onClick={show}>
      {label}
    </button>
  );
}
