import type { Campaign } from '../../../../src/client/browser.js';
import { Reader, type Values } from '../../ui/reader.js';

export function audienceIn(values: Values): Campaign['audience'] {
  const restricts = new Reader(values).ticked('audience.restricts', { view: true, join: true, discount: true });
  return values['audience.id'] ? { id: values['audience.id'], restricts } : null;
}

/** The form ticks nothing by itself, as a wrong guess would shut buyers out, or let everyone in. */
export function readAudience(read: Reader): Campaign['audience'] {
  const audience = audienceIn(read.values);
  if (audience?.restricts.length !== 0) return audience;
  return read.refuse('audience.restricts', ['Choose at least one.', '请至少选择一项。'], audience);
}
