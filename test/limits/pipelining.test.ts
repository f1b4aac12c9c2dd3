import { once } from 'node:events';
import { connect } from 'node:net';
import { expect, test } from 'vitest';
import { flashSale } from '../support/campaigns.js';
import { useOnrush } from '../support/running-onrush.js';
import { apiKey } from '../support/servers/onrush.js';

const { shop, servers } = useOnrush();

/** `send` writes that many claims at once. They are short, so that the server reads them at once too. */
async function openPipeline() {
  const sale = await shop.create(flashSale({ stock: 1000 }));
  const { hostname, port } = new URL(servers[0].url);
  const socket = connect(Number(port), hostname).on('error', () => {});
  let [heard, sent] = ['', 0];
  socket.on('data', (bytes) => {
    heard += bytes;
  });
  function claim() {
    const body = JSON.stringify({ buyerId: ++sent });
    return (
      `POST /v1/campaigns/${sale.id}/claims HTTP/1.1\r\nHost: onrush\r\nAuthorization: Bearer ${apiKey}\r\n` +
      `Content-Type: application/json\r\nContent-Length: ${body.length}\r\n\r\n${body}`
    );
  }
  return {
    socket,
    send: (count: number) => socket.write(Array.from({ length: count }, claim).join('')),
    wins: () => heard.split('HTTP/1.1 201').length - 1,
  };
}

test('a connection may have 100 requests unanswered, again and again', async () => {
  const { socket, send, wins } = await openPipeline();
  for (const total of [100, 200, 300]) {
    send(100);
    await expect.poll(wins).toBe(total);
  }
  socket.destroy();
});

test('a connection with one more is closed unanswered', async () => {
  const { socket, send, wins } = await openPipeline();
  send(101);
  await once(socket, 'close');
  expect(wins()).toBe(0);
});
