import { Nodes } from '../../nodes/nodes.js';
import type { NodeView } from '../../protocol/nodes.js';
import { type Flags, readDatabaseAddress } from '../config/config.js';
import { connect } from '../start/connect.js';

export type { NodeView };

/** Needs no running server, and writes nothing. */
export async function listNodes(flags: Flags): Promise<NodeView[]> {
  const database = await connect(readDatabaseAddress(flags), { readOnly: true, olderToo: true });
  return new Nodes(database).list().finally(() => database.close());
}
