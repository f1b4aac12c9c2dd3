import { createContext } from 'preact';
import { useContext, useLayoutEffect, useState } from 'preact/hooks';
import type { Faults, Values } from './reader.js';

export interface Draft {
  values: Values;
  /** What it began with. */
  base: Values;
  faults: Faults;
  isEdited: boolean;
  /** Whether it outlives its form. */
  isKept: boolean;
  /** Whether it has what was typed on an earlier visit. */
  isRestored: boolean;
  change(changes: Values): void;
  /** Begins anew, from these values and with those changes. */
  restart(base: Values, changes?: Values): void;
  /** After it has been saved, or given up. */
  forget(): void;
  setFaults(faults: Faults): void;
}

const prefix = 'onrush.draft.';

export const differing = (names: string[], one: Values, other: Values): string[] =>
  names.filter((name) => (one[name] ?? '') !== (other[name] ?? ''));

/** One operator's drafts are not shown to the next. */
export function keepDraftsOf(operatorId: string): void {
  if (sessionStorage.getItem('onrush.operator') === operatorId) return;
  for (const name of Object.keys(sessionStorage)) if (name.startsWith(prefix)) sessionStorage.removeItem(name);
  sessionStorage.setItem('onrush.operator', operatorId);
}

/** Gives up what was typed in a form that is gone for good, and says whether there was anything. */
export function dropKept(keptAs: string): boolean {
  const wasKept = sessionStorage.getItem(prefix + keptAs) !== null;
  sessionStorage.removeItem(prefix + keptAs);
  return wasKept;
}

interface Typed {
  base: Values;
  values: Values;
  isRestored?: boolean;
}

/** With `keptAs`, what is typed stays in the browser's tab until it is saved. Without, the form asks before it is left. */
export function useDraft(initial: Values | (() => Values), keptAs?: string): Draft {
  function start(): Typed {
    const base = typeof initial === 'function' ? initial() : initial;
    return { base, values: base };
  }
  const [{ base, values, isRestored = false }, set] = useState<Typed>(() => {
    const kept = keptAs && sessionStorage.getItem(prefix + keptAs);
    return kept ? { ...JSON.parse(kept), isRestored: true } : start();
  });
  const [faults, setFaults] = useState<Faults>({});
  const isEdited = differing(Object.keys({ ...base, ...values }), base, values).length > 0;
  const unkeep = (): void => sessionStorage.removeItem(prefix + keptAs);
  useLayoutEffect(() => {
    if (keptAs && isEdited) sessionStorage.setItem(prefix + keptAs, JSON.stringify({ base, values }));
    else unkeep();
  }, [base, values]);

  return {
    ...{ base, values, faults, isEdited, isRestored, setFaults },
    isKept: keptAs !== undefined,
    change(changes) {
      set((before) => ({ ...before, values: { ...before.values, ...changes } }));
      setFaults((before) => Object.fromEntries(Object.entries(before).filter(([name]) => !(name in changes))));
    },
    restart: (from, changes) => set({ base: from, values: { ...from, ...changes } }),
    forget() {
      unkeep();
      set(start());
      setFaults({});
    },
  };
}

export const OpenDraft = createContext<Draft | undefined>(undefined);

/** For what stands inside a `Form`. */
export const useOpenDraft = (): Draft => useContext(OpenDraft) as Draft;
