import type { Socket } from 'node:net';
import { openConnections } from './connection.js';

export interface Crowd {
  requests: string[];
  connections: number;
  /** How many requests each connection keeps in flight. */
  depth: number;
  seconds: number;
}

/**
 * Opens every connection first, and then fills them all in one instant, which wrk cannot do. Each answer brings the next
 * request, whatever its `Retry-After`. Resolves once all are answered, each with 201 or 503.
 */
export async function sendCrowd(url: string, { requests, connections, depth, seconds }: Crowd) {
  const sockets = (await openConnections(url, connections)).map(({ socket }) =>
    socket.pause().removeAllListeners('data'),
  );
  const startMs = performance.now();
  let sent = 0;

  async function keepFull(socket: Socket): Promise<void> {
    let [inFlight, unread] = [0, ''];
    function fill(): void {
      const next = requests.slice(sent, sent + depth - inFlight);
      if (inFlight + next.length < depth) throw new Error('The buyers ran out. Raise --max-rate.');
      socket.write(next.join(''));
      sent += next.length;
      inFlight = depth;
    }
    fill();
    for await (const text of socket) {
      const [, ...answers] = `${unread}${text}`.split(/HTTP\/1.1 (?=\d{3})/);
      const other = answers.find((answer) => !/^(201|503)/.test(answer));
      if (other) throw new Error(`A claim was answered with ${other}`);
      // Too short to hold a status that has been counted.
      unread = `${unread}${text}`.slice(1 - 'HTTP/1.1 201'.length);
      inFlight -= answers.length;
      if (performance.now() < startMs + seconds * 1000) fill();
      if (inFlight === 0) return;
    }
    throw new Error('The server closed a connection.');
  }

  await Promise.all(sockets.map(keepFull));
  return { claims: sent, seconds: (performance.now() - startMs) / 1000 };
}
