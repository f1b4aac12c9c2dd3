import { callersOf } from '../support/client.js';
import { createFreshDatabase } from '../support/fresh-database.js';
import { startProcess } from '../support/running-onrush.js';

/** A new database, and `start` to run processes on it. All of them go when the test ends. */
export async function ownCluster(onTestFinished) {
  const database = await createFreshDatabase();
  const servers = [];
  onTestFinished(async () => {
    await Promise.all(servers.map((server) => server.kill()));
    await database.drop();
  });
  async function start(env = {}, options = {}) {
    const server = await startProcess(database.url, { env, ...options });
    servers.push(server);
    return { server, ...callersOf(server) };
  }
  return { database, start };
}
