import { useReducer } from 'preact/hooks';

/** Gives a function that draws the component again, for a change that is the state of none. */
export const useRedraw = (): (() => void) => useReducer<number, void>((times) => times + 1, 0)[1];
