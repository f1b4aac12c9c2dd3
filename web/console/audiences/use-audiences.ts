import type { Audience } from '../../../src/client/browser.js';
import { onrush, useRead } from '../api.js';

/** The newest thousand, and none until they have been read. */
export const useAudiences = (): Audience[] =>
  useRead(['audiences'], () => onrush.listAudiences({ limit: 1000, order: 'newest' })).data?.data ?? [];
