import type { Migration } from './migration.js';

export const money: Migration = { tables: () => [], steps: () => [] };
