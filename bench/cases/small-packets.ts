import type { Case } from '../case.js';
import { winningClaims } from '../flash-sale.js';
import { claimRequest } from '../load/requests.js';
import { shareOfFlashSale } from '../shares.js';
import { createRedPacket, inChunks } from '../shop.js';
import type { Workload } from '../trial.js';
import { onePacket } from './hot-packet.js';

const createdAtOnce = 100;

/** Claims go round the packets in turn, so no two in a batch share one. */
const spreadOver =
  (packets: number): Workload =>
  async (run) => {
    const idOf = (index: number) => `${run.campaignId}-${index % packets}`;
    const shares = Math.ceil(run.buyers.length / packets);
    const ids = Array.from({ length: packets }, (_, index) => idOf(index));
    for (const chunk of inChunks(ids, createdAtOnce)) {
      await Promise.all(chunk.map((id) => createRedPacket(run.url, id, shares)));
    }
    return { ...winningClaims(run), requests: run.buyers.map((buyer, index) => claimRequest(idOf(index), buyer)) };
  };

export const smallPackets: Case = (database, scale) => {
  const packets = Math.ceil(10_000 * scale);
  const title = `${packets.toLocaleString('en')} small packets`;
  return shareOfFlashSale({ title, workload: spreadOver(packets), warmUp: onePacket }, 50)(database, scale);
};
