import type { IncomingMessage, Server, ServerResponse } from 'node:http';
import type { Socket } from 'node:net';
import { limits } from '../../protocol/limits.js';
import { busy } from '../../protocol/problems.js';
import { Line, type Turns } from '../../toolkit/turns.js';
import type { Capacity } from './capacity.js';
import { Peer } from './peer.js';
import type { Side } from './side.js';

/** Enough for several round trips to the database. */
const breatherMs = 50;

/**
 * Bounds the connections, and the requests that they send ahead of their answers. Node reads all that has come on every
 * connection before it does anything else, and a refusal can go out only behind the answers before it.
 */
export class Peers {
  /** Those that have been silent the longest come first. */
  readonly #bySocket = new Map<Socket, Peer>();
  /** One of them is read again in each turn. */
  readonly #turnedAway = new Line(true, Number.POSITIVE_INFINITY);
  #open = 0;
  #aheadThisTurn = 0;
  #breathers = 0;

  constructor(
    server: Server,
    readonly capacity: Capacity,
    readonly turns: Turns,
    readonly crowd: Side,
  ) {
    server.on('connection', (socket) => this.#add(socket));
    server.prependListener('request', (request, response) => this.#noteRequest(request, response));
  }

  /** WebSockets stay, so they must leave a quarter of the connections to requests. */
  get hasRoomForSocket(): boolean {
    return this.#open - this.#bySocket.size < this.capacity.connections * 0.75;
  }

  /** A connection that is paused looks idle, though requests may be waiting on it. */
  get arePaused(): boolean {
    return this.#breathers > 0;
  }

  /** Gives nothing for one that is being closed. */
  of(socket: Socket): Peer | undefined {
    return socket.destroyed ? undefined : this.#bySocket.get(socket);
  }

  /** For a connection that has become a WebSocket. */
  letGo(socket: Socket): void {
    this.#bySocket.get(socket)?.release();
    this.#bySocket.delete(socket);
  }

  #add(socket: Socket): void {
    // Node accepts one connection in each turn, so turns must be short until the crowd is in.
    this.turns.hurry();
    this.#bySocket.set(socket, new Peer(socket, this.crowd));
    socket.once('close', () => {
      this.#open--;
      this.letGo(socket);
      this.crowd.unread.forget(socket);
    });
    if (++this.#open > this.capacity.connections) this.#dropOne();
  }

  /** The newcomer may be the shop. If all the others are, it is the newcomer who goes. */
  #dropOne(): void {
    for (const { socket, side } of this.#bySocket.values()) {
      if (!side.isCrowd || socket.destroyed) continue;
      socket.destroy();
      return;
    }
  }

  #noteRequest({ socket }: IncomingMessage, response: ServerResponse): void {
    const peer = this.#bySocket.get(socket);
    if (!peer) return;
    this.#bySocket.delete(socket);
    this.#bySocket.set(socket, peer);
    // A response gets the socket when those before it have gone.
    if (response.socket) return;
    const most = this.capacity.requestsAhead;
    if (this.#aheadThisTurn++ === 0) setImmediate(() => this.#endTurn());
    if (this.#aheadThisTurn === Math.ceil(most / 2)) this.#takeBreather();
    if (socket.destroyed) return;
    peer.countAhead(1);
    response.once('socket', () => peer.ahead > 0 && peer.countAhead(-1));
    const { requestsAhead } = peer.side;
    if (peer.ahead >= limits.pipelinedRequests || requestsAhead > 2 * most) socket.destroy();
    else if (requestsAhead > most && !peer.isTurnedAway) this.#turnAway(peer);
  }

  #endTurn(): void {
    this.#aheadThisTurn = 0;
  }

  /** Its earlier requests are refused too, if they have not started, as the refusals could not leave behind them. */
  #turnAway(peer: Peer): void {
    peer.isTurnedAway = true;
    peer.pause();
    for (const openRequest of peer.openRequests) openRequest.start(busy);
    this.turns.waitForNext(this.#turnedAway, () => {
      peer.isTurnedAway = false;
      peer.resume();
      peer.closeIfSilent();
    });
  }

  /** Ends a turn that would otherwise read without end. Nothing tells which connections have more to come. */
  #takeBreather(): void {
    const paused = [...this.#bySocket.values()].filter(({ side }) => side.isCrowd);
    for (const peer of paused) peer.pause();
    this.#breathers++;
    const resume = (): void => {
      this.#breathers--;
      for (const peer of paused.reverse()) peer.resume();
    };
    setImmediate(() => setTimeout(resume, breatherMs));
  }
}
