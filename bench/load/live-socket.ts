import { once } from 'node:events';
import { type ClientOptions, WebSocket } from 'ws';
import type { Buyer } from './buyers.js';

/** Resolves once the buyer has asked to watch the campaign, and before any answer. */
export async function openLiveSocket(
  url: string,
  campaignId: string,
  { token }: Buyer,
  options?: ClientOptions,
): Promise<WebSocket> {
  const socket = new WebSocket(`${url.replace('http', 'ws')}/v1/live`, options);
  await once(socket, 'open');
  socket.send(JSON.stringify({ type: 'authenticate', token }));
  socket.send(JSON.stringify({ type: 'subscribe', campaignId }));
  return socket;
}
