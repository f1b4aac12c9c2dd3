import { describe, expect, onTestFinished, test } from 'vitest';
import { signedBuyers } from '../../bench/load/buyers.js';
import { Connection } from '../../bench/load/connection.js';
import { claimRequest } from '../../bench/load/requests.js';
import { tally } from '../races/crowd.js';
import { flashSale } from '../support/campaigns.js';
import { useOnrush } from '../support/running-onrush.js';

const buyers = signedBuyers(0, 2000);

describe.for([1, 2])('with --processes %i', (processes) => {
  const { shop, servers } = useOnrush({ env: { ONRUSH_PROCESSES: String(processes) } });

  test('2,000 buyers who connect while the server is busy can all wait, and are all answered', async () => {
    const [server] = servers;
    const sale = await shop.create(flashSale({ stock: 1500 }));
    // Where the queue of new connections is shorter, the kernel drops the rest, and later buyers pass them.
    server.signal('SIGSTOP');
    onTestFinished(() => server.signal('SIGCONT'));
    let connected = 0;
    const answers = buyers.map(async (buyer) => {
      const connection = await Connection.open(server.url);
      connected++;
      const { status, body } = await connection.send(claimRequest(sale.id, buyer));
      return { socket: connection.socket, outcome: JSON.parse(body).code ?? status };
    });
    await expect.poll(() => connected).toBe(buyers.length);
    server.signal('SIGCONT');

    const answered = await Promise.all(answers);
    for (const { socket } of answered) socket.destroy();
    expect(tally(answered)).toEqual({ 201: 1500, sold_out: 500 });
    expect(await shop.stock(sale)).toMatchObject({ held: 1500, available: 0 });
  });
});
