import type { Migration } from './migration.js';

export const sales: Migration = { tables: () => [], steps: () => [] };
