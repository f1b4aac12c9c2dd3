import { times } from '../races/crowd.js';
import { withKey } from '../support/client.js';

export const claimWithKey = ({ buyer }, campaign, buyerId: string) =>
  buyer(buyerId).claim(campaign, {}, withKey('key'));

/**
 * Buyers claim over 64 connections, until `most` have asked or the server is gone. `afterAnswer` is given the number
 * of answers so far. Gives the orders that were answered, and the buyers who were left in doubt.
 */
export async function rush(onrush, campaign, most: number, afterAnswer: (answers: number) => void) {
  const [won, inDoubt] = [[], []];
  let [asked, answered] = [0, 0];
  await times(64, async () => {
    while (asked < most) {
      const buyerId = `buyer-${asked++}`;
      const answer = await claimWithKey(onrush, campaign, buyerId).catch((error) => {
        // This is how `fetch` reports a lost connection.
        if (!(error instanceof TypeError)) throw error;
      });
      if (answer?.status === 201) won.push(answer.body);
      else inDoubt.push(buyerId);
      if (!answer) return;
      afterAnswer(++answered);
    }
  });
  return { won, inDoubt };
}

export const byId = (orders) => Object.fromEntries(orders.map((order) => [order.id, order]));

/** The orders that those in doubt are told of when they ask again. */
export async function askAgain(onrush, campaign, buyerIds: string[]) {
  const answers = await Promise.all(buyerIds.map((buyerId) => claimWithKey(onrush, campaign, buyerId)));
  return answers.map(({ body }) => body);
}
