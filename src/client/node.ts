// `onrush/client` on a server: what a browser gets, and what needs a secret.
import { WebSocket } from 'ws';
import { assembleClient, type Client, type ClientOptions } from './client.js';
import type { OpenSocket } from './live.js';

export * from './shared-exports.js';
export { signBuyerToken } from './sign-buyer-token.js';
export { verifyWebhook } from './verify-webhook.js';

const openSocket: OpenSocket = (url, { onOpen, onText, onClose }) => {
  const socket = new WebSocket(url);
  socket.on('open', onOpen).on('close', onClose);
  socket.on('message', (data) => onText(String(data)));
  // A close follows every error.
  socket.on('error', () => {});
  return { send: (text) => socket.send(text), drop: () => socket.terminate() };
};

export const createClient = (options: ClientOptions): Client => assembleClient(options, openSocket);
