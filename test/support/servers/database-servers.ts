import { startMariadb } from './mariadb.js';
import { startPostgres } from './postgres.js';

export const databaseServers = {
  postgres: { debianPackage: 'postgresql', start: startPostgres },
  mysql: { debianPackage: 'mariadb-server', start: startMariadb },
} as const;
