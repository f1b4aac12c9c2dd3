// The shop in a process of its own. In that of the load, its times would be the load's own delays.
import { fork } from 'node:child_process';
import { on, once } from 'node:events';
import type { Figures } from './figures.js';
import type { Order } from './shop.js';
import { openShop, type ShopAtWork } from './shop-at-work.js';

export async function startShop(url: string, campaignId: string): Promise<ShopAtWork> {
  const child = fork(import.meta.filename, [url, campaignId]);
  const failed = once(child, 'exit').then(() => Promise.reject(new Error('The shop has failed.')));
  failed.catch(() => {});
  const hear = async () => (await Promise.race([once(child, 'message'), failed]))[0];
  await hear();
  return {
    pay: ({ id, amount }) => void child.send({ id, amount }),
    stop(): Promise<Figures> {
      child.send('stop');
      return hear().finally(() => child.disconnect());
    },
  };
}

if (process.argv[1] === import.meta.filename) {
  process.on('disconnect', () => process.exit());
  const shop = await openShop(...(process.argv.slice(2) as [string, string]));
  process.send?.('open');
  for await (const [message] of on(process, 'message')) {
    if (message === 'stop') process.send?.(await shop.stop());
    else shop.pay(message as Order);
  }
}
