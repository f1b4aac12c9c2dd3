import { migrate } from '../../../src/database/migrate.js';
import { Random } from '../../support/random.js';
import type { Command } from '../command.js';
import { SimulatedDatabase } from './simulated-database.js';
import { System } from './system.js';

/** For a test that writes its own commands, all for one campaign. The caller closes the database. */
export async function startForCampaign(campaignId: string, now: number) {
  const database = new SimulatedDatabase(now);
  await migrate(database);
  const system = new System(database, new Random(1), () => {});
  const send = async (command: object) => (await system.send([{ campaignId, ...command } as Command]))[0]?.answer;
  return { database, system, send };
}
