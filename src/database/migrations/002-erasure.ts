import type { Migration } from './migration.js';

export const erasure: Migration = { tables: () => [], steps: () => [] };
