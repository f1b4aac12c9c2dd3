import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { connect } from 'amqplib';
import { loopback } from '../support/servers/free-port.js';

/** A call that comes while it is `stalled` is never answered, and its event does not count as arrived. */
export async function startWebhookReceiver() {
  const server = createServer(async (request, response) => {
    const event = await json(request).catch(() => undefined);
    if (event === undefined || receiver.stalled) return;
    receiver.arrived.push(event);
    response.end();
  });
  await once(server.listen(0, loopback), 'listening');
  const receiver = {
    subscription: { transport: 'webhook', url: `http://${loopback}:${server.address().port}/`, timeoutSeconds: 2 },
    arrived: [],
    stalled: false,
    stop: () => server.close().closeAllConnections(),
  };
  return receiver;
}

/** The shop's own durable queue. `listen` connects to it, unless it is connected. */
export function createAmqpConsumer(url: string) {
  const name = 'shop.events';
  const arrived = [];
  let connected = false;

  async function listen(): Promise<void> {
    if (connected) return;
    const connection = await connect(url);
    connected = true;
    connection
      .on('error', () => {})
      .on('close', () => {
        connected = false;
      });
    const channel = await connection.createChannel();
    await channel.assertExchange(name, 'fanout');
    await channel.assertQueue(name);
    await channel.bindQueue(name, name, '');
    await channel.consume(name, (message) => {
      arrived.push(JSON.parse(String(message.content)));
      channel.ack(message);
    });
  }

  return { subscription: { transport: 'amqp', exchange: name, exchangeType: 'fanout' }, arrived, listen };
}
