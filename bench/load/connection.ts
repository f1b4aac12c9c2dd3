import { once } from 'node:events';
import { connect, type Socket } from 'node:net';

export interface Answer {
  status: number;
  body: string;
}

/** One request at a time, for a tenth of what `fetch` costs, as the load shares its cores with the server. */
export class Connection {
  #head = '';
  #answer: (Answer & { bytesLeft: number }) | undefined;
  #settle: { resolve(answer: Answer): void; reject(error: Error): void } | undefined;

  private constructor(readonly socket: Socket) {
    socket.setEncoding('latin1').on('data', (text: string) => this.#take(text));
    socket.on('error', () => {}).on('close', () => this.#settle?.reject(new Error('The server closed a connection.')));
  }

  static async open(url: string): Promise<Connection> {
    const { hostname, port } = new URL(url);
    const socket = connect({ host: hostname, port: Number(port), noDelay: true });
    await once(socket, 'connect');
    return new Connection(socket);
  }

  /** The answer must have a Content-Length, or no body. */
  send(request: string): Promise<Answer> {
    this.socket.write(request);
    return new Promise((resolve, reject) => {
      this.#settle = { resolve, reject };
    });
  }

  #take(text: string): void {
    let body = text;
    if (!this.#answer) {
      this.#head += text;
      const end = this.#head.indexOf('\r\n\r\n');
      if (end < 0) return;
      const bytesLeft = Number(/content-length: (\d+)/i.exec(this.#head.slice(0, end))?.[1] ?? 0);
      this.#answer = { status: Number(this.#head.slice(9, 12)), body: '', bytesLeft };
      body = this.#head.slice(end + 4);
      this.#head = '';
    }
    const answer = this.#answer;
    answer.body += body;
    answer.bytesLeft -= body.length;
    if (answer.bytesLeft > 0) return;
    this.#answer = undefined;
    this.#settle?.resolve(answer);
  }
}

/** Each has had an answer, so the server has accepted it. */
export async function openConnections(url: string, count: number): Promise<Connection[]> {
  async function open(): Promise<Connection> {
    const connection = await Connection.open(url);
    await connection.send('GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n');
    return connection;
  }
  const connections: Connection[] = [];
  while (connections.length < count)
    connections.push(...(await Promise.all(Array.from({ length: Math.min(256, count - connections.length) }, open))));
  return connections;
}
