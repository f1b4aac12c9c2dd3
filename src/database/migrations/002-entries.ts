import type { Migration } from './migration.js';

export const entries: Migration = { tables: () => [], steps: () => [] };
