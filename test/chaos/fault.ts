import type { Clients } from './clients.js';
import type { Deployment, Node, Scenario } from './deployment.js';

export interface Strike {
  deployment: Deployment;
  node: Node;
  record: Clients['record'];
  /** The channel of claims or of payments. The database is sent it only in a round trip that commits. */
  channel: string;
  lastsMs: number;
}

export interface Fault {
  /** Faults that overlap have different parts. Each node is a part, with its connections. */
  part: 'node' | 'database' | 'redis' | 'rabbitmq' | 'zookeeper' | 'webhook';
  /** Absent if any deployment can suffer it. */
  scenario?: Scenario;
  /** How many faults of this kind a deck has. Those of no scenario add up to a hundred. */
  weight: number;
  /** The longest pass the time-outs that they try: 4 s for a lease, 6 s for a transaction, 8 s for an answer. */
  lastsMs: [least: number, most: number];
  /** Resolves when the fault has happened and has been taken away again. */
  inflict(strike: Strike): Promise<unknown>;
}
