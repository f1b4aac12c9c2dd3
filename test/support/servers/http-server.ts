import { type Child, waitUntilReady } from './child-process.js';
import { loopback } from './free-port.js';

export interface HttpServer extends Child {
  url: string;
}

/** Waits until the child answers `GET /readyz` on the port with 200. */
export async function waitForReadyz(child: Child, port: number): Promise<HttpServer> {
  const url = `http://${loopback}:${port}`;
  await waitUntilReady(child, async () => {
    const response = await fetch(`${url}/readyz`, { signal: AbortSignal.timeout(5000) });
    const body = await response.text();
    if (response.status !== 200) throw new Error(`/readyz answered ${response.status}: ${body}`);
  });
  return { ...child, url };
}
