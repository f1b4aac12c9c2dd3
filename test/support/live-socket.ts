import { once } from 'node:events';
import { expect } from 'vitest';
import { type ClientOptions, WebSocket } from 'ws';
import { buyerToken } from './buyer-token.js';
import { until } from './eventually.js';

const urlOf = ({ url }, path = '/v1/live') => url.replace('http', 'ws') + path;

/** A client of `/v1/live` that keeps every message. */
export async function openSocket(server: { url: string }, options?: ClientOptions) {
  const socket = new WebSocket(urlOf(server), options);
  const messages = [];
  socket.on('message', (data) => messages.push(JSON.parse(String(data)))).on('error', () => {});
  const closed = new Promise((resolve) => socket.once('close', resolve));
  await once(socket, 'open');

  const matching = (pattern: object) =>
    messages.filter((message) => {
      try {
        expect(message).toMatchObject(pattern);
        return true;
      } catch {
        return false;
      }
    });
  return {
    socket,
    messages,
    /** Gives the close code. */
    closed,
    ofType: (type: string) => messages.filter((message) => message.type === type),
    send: (message: object) => socket.send(JSON.stringify(message)),
    /** Waits until so many messages have matched, and gives the last of them. */
    hears: (pattern: object, count = 1) =>
      until(
        () =>
          matching(pattern)[count - 1] ?? expect.fail(`No ${JSON.stringify(pattern)} in ${JSON.stringify(messages)}`),
      ),
  };
}

/** A socket that has had its snapshot of a campaign. */
export async function watch(server: { url: string }, { id }, buyerId?: string) {
  const live = await openSocket(server);
  if (buyerId !== undefined) live.send({ type: 'authenticate', token: buyerToken(buyerId) });
  live.send({ type: 'subscribe', campaignId: id });
  return { ...live, snapshot: await live.hears({ type: 'snapshot' }) };
}

/** The answer to an upgrade that must be refused. */
export async function refusedUpgrade(server: { url: string }, options?: ClientOptions, path?: string) {
  const [, response] = await once(new WebSocket(urlOf(server, path), options), 'unexpected-response');
  const body = JSON.parse(Buffer.concat(await response.toArray()).toString());
  return { status: response.statusCode, headers: response.headers, body };
}
