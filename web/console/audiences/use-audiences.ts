import type { Audience } from '../../../src/client/browser.js';
import { onrush, useRead } from '../api.js';

/** The newest thousand, and none until they have been read. That is dear, so it is read again only each minute. */
export const useAudiences = (): Audience[] =>
  useRead(['audiences'], () => onrush.listAudiences({ limit: 1000, order: 'newest' }), 60_000).data?.data ?? [];
