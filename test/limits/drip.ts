import { connect } from 'node:net';

export const head = (line: string, token: string, length: number) =>
  `${line} HTTP/1.1\r\nHost: onrush\r\nAuthorization: Bearer ${token}\r\n` +
  `Content-Type: application/json\r\nContent-Length: ${length}\r\n`;

/** Sends `first`, and then `next()` twice a second. Gives what it has read by the time that the server hangs up. */
export function drip(
  { url }: { url: string },
  first: string,
  next: () => string,
  { reads = true } = {},
): Promise<string> {
  const { hostname, port } = new URL(url);
  const socket = connect(Number(port), hostname).on('error', () => {});
  let heard = '';
  if (reads) {
    socket.on('data', (bytes) => {
      heard += bytes;
    });
  }
  socket.write(first);
  const dripping = setInterval(() => socket.write(next()), 500);
  return new Promise<string>((resolve) => socket.once('close', () => resolve(heard))).finally(() =>
    clearInterval(dripping),
  );
}
