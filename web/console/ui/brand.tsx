import type { JSX } from 'preact';

export const Brand = (): JSX.Element => (
  <span class="brand">
    <svg viewBox="0 0 24 24" aria-hidden="true">
      <path d="M14 1 4 14h6l-1 9 11-14h-7z" />
    </svg>
    Onrush
  </span>
);
