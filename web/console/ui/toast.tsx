import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';

let show: ((toast: { text: string }) => void) | undefined;

export const announce = (text: string): void => show?.({ text });

export function Toast(): JSX.Element {
  const [toast, setToast] = useState<{ text: string }>();
  show = setToast;
  useEffect(() => {
    const timer = setTimeout(() => setToast(undefined), 5000 + 60 * (toast?.text.length ?? 0));
    return () => clearTimeout(timer);
  }, [toast]);
  return <output class="toast">{toast?.text}</output>;
}
