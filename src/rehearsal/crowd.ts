import type { CampaignView } from '../protocol/campaigns.js';
import { actBuyer, type Stage } from './buyer.js';

/** The items in turn: first each as often as it has units, so that enough buyers sell all out, and then all alike. */
function* skusOf(copy: CampaignView): Generator<string | undefined, never> {
  const items = 'items' in copy ? copy.items : [{ sku: undefined, stock: 0 }];
  for (let round = 0, left = [...items]; left.length > 0; round++) {
    left = left.filter(({ stock }) => stock > round);
    for (const { sku } of left) yield sku;
  }
  for (;;) for (const { sku } of items) yield sku;
}

/**
 * Sends a new buyer whenever a connection is idle, until all have had their last answer. Those who wait, for a ticket
 * or to try again, hold no connection. In a group buy they come in parties: one opens a team, and the others join it.
 */
export function sendCrowd(stage: Stage, firstBuyer: number, buyers: number): Promise<void> {
  const { copy, connections, tally } = stage;
  const skus = skusOf(copy);
  for (let place = 0; place < firstBuyer; place++) skus.next();
  const partySize = copy.kind === 'group_buy' ? copy.teamSize : 1;
  let unsent = buyers;

  async function sendParty(size: number): Promise<void> {
    const teamId = await actBuyer(stage, skus.next().value);
    if (size > 1) await Promise.all(Array.from({ length: size - 1 }, () => actBuyer(stage, skus.next().value, teamId)));
  }

  return new Promise((resolve, reject) => {
    const endIfAllDone = (): void => {
      if (tally.done === buyers) resolve();
    };
    connections.onIdle = () => {
      while (unsent > 0 && connections.hasIdle) {
        const size = Math.min(partySize, unsent);
        unsent -= size;
        sendParty(size).then(endIfAllDone, reject);
      }
    };
    connections.onIdle();
  });
}
