import { startMysqlOrMariadb } from './mysql.js';
import { startPostgres } from './postgres.js';

export const databaseServers = {
  postgres: { debianPackage: 'postgresql', start: startPostgres },
  mysql: { debianPackage: 'mariadb-server', start: startMysqlOrMariadb },
} as const;
