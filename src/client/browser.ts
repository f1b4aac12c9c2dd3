// `onrush/client` under the `browser` condition. Nothing here may reach a Node module or another package.
import { assembleClient, type Client, type ClientOptions } from './client.js';
import type { OpenSocket } from './live.js';

export * from './shared-exports.js';

const openSocket: OpenSocket = (url, { onOpen, onText, onClose }) => {
  const socket = new WebSocket(url);
  socket.onopen = onOpen;
  socket.onmessage = ({ data }) => onText(data);
  socket.onclose = onClose;
  return { send: (text) => socket.send(text), drop: () => socket.close() };
};

export const createClient = (options: ClientOptions): Client => assembleClient(options, openSocket);
