import { z } from 'zod';
import { timestamp } from './values.js';

export const roles = ['api', 'worker', 'all'] as const;

const health = z.object({
  name: z.string().describe('`database`, `redis`, `rabbitmq` or `zookeeper`.'),
  ok: z.boolean(),
  fault: z.string().optional().describe('Why not.'),
  notDurable: z
    .string()
    .optional()
    .describe(
      'The settings under which the database may lose a commit, such as `fsync=off`. Checked at each heartbeat.',
    ),
});

export const node = z
  .object({
    id: z.string(),
    role: z.enum(roles),
    version: z.string(),
    address: z.string().describe('Host and port. The processes of one `--processes` share theirs.'),
    pid: z.int(),
    startedAt: timestamp,
    seenAt: timestamp.describe('Its last heartbeat.'),
    live: z.boolean().describe('False once heartbeats have stopped: it has died, or cannot reach the database.'),
    dependencies: z.array(health),
  })
  .meta({ id: 'Node' });

export type Role = (typeof roles)[number];
export type NodeView = z.infer<typeof node>;
