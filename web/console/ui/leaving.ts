/** A form with typing that would be lost is marked `data-unsaved`. Whatever would take it away asks first. */
import { t } from '../../shared/language.js';

const has = (place: ParentNode, mark: string): boolean => place.querySelector(mark) !== null;

export function mayLeave(place: ParentNode): boolean {
  // Leaving would not take back a call that is on its way, and would hide what came of it.
  if (has(place, '[aria-busy=true]')) return false;
  return (
    !has(place, '[data-unsaved]') || confirm(t('Leave, and lose what you have typed?', '确定离开并放弃已填写的内容？'))
  );
}

/** Must come before any other listener to the address. */
export function guardLeaving(): void {
  addEventListener('beforeunload', (event) => has(document, '[data-unsaved]') && event.preventDefault());
  // Back and Forward cannot be stopped, only undone.
  addEventListener('hashchange', (event) => {
    if (!has(document, '[data-unsaved]') || mayLeave(document)) return;
    event.stopImmediatePropagation();
    history.pushState(null, '', event.oldURL);
  });
}
