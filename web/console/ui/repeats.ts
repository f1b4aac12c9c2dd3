import type { Result } from '../../../src/client/browser.js';

/** For the deletion of something that was on the screen. If it is not found, someone else was first. */
export const orGoneAlready = (answer: Result<undefined>): Result<undefined> =>
  !answer.ok && answer.code === 'not_found' ? { ok: true, data: undefined, unchanged: true } : answer;

/** For a call with the form's own key. What it finds done was done by an earlier try, whose answer was lost. */
export const asOwn = <Data>(answer: Result<Data>): Result<Data> =>
  answer.ok ? { ...answer, unchanged: undefined } : answer;
