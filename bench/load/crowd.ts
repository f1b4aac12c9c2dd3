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
 * request, whatever its `Retry-After`, and a refused claim is sent again. Resolves once all are answered, each with 201 or 503.
 */
export async function sendCrowd(url: string, { requests, connections, depth, seconds }: Crowd) {
  const sockets = (await openConnections(url, connections)).map(({ socket }) =>
    socket.pause().removeAllListeners('data'),
  );
  const startMs = performance.now();
  const unsent = requests.toReversed();
  let sent = 0;

  async function keepFull(socket: Socket): Promise<void> {
    const inFlight: string[] = [];
    let unread = '';
    function fill(): void {
      const wanted = depth - inFlight.length;
      if (wanted > unsent.length) throw new Error('The buyers ran out. Raise --max-rate.');
      const next = unsent.splice(unsent.length - wanted);
      socket.write(next.join(''));
      inFlight.push(...next);
      sent += wanted;
    }
    fill();
    for await (const text of socket) {
      const [, ...answers] = `${unread}${text}`.split(/HTTP\/1.1 (?=\d{3})/);
      for (const answer of answers) {
        const request = inFlight.shift() as string;
        if (answer.startsWith('503')) unsent.push(request);
        else if (!answer.startsWith('201')) throw new Error(`A claim was answered with ${answer}`);
      }
      // Too short to hold a status that has been counted.
      unread = `${unread}${text}`.slice(1 - 'HTTP/1.1 201'.length);
      if (performance.now() < startMs + seconds * 1000) fill();
      if (inFlight.length === 0) return;
    }
    throw new Error('The server closed a connection.');
  }

  await Promise.all(sockets.map(keepFull));
  return { claims: sent, seconds: (performance.now() - startMs) / 1000 };
}
