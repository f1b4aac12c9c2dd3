/**
 * Every request comes in by this door, and every answer leaves by it, whatever the route.
 *
 * - The shop and the crowd are two sides, and each route has a line on each. A request starts when its line has a turn.
 * - A request is charged for its memory until it is answered. A route that has had its share is refused with 503.
 * - A refusal waits for its turn too, so a refused crowd cannot come back all at once.
 * - A long answer is charged until the peer has taken it, and makes its line move more slowly.
 * - The requests of a turn take each step together: all are read, then all tokens are checked, and later all answers are
 *   made before any is sent. A step's code then stays in the processor's cache, which saves a tenth of a claim's time.
 */
import type { Server } from 'node:http';
import type { Socket } from 'node:net';
import { Readable } from 'node:stream';
import { setImmediate as afterReading } from 'node:timers/promises';
import type { FastifyRequest, onRequestHookHandler, onSendHookHandler } from 'fastify';
import { classifyFailure } from '../../ledger/classify-failure.js';
import { limits } from '../../protocol/limits.js';
import { busy, notFound, type Refusal } from '../../protocol/problems.js';
import { Line, Turns } from '../../toolkit/turns.js';
import { refuse } from '../answers/answers.js';
import type { Identify } from '../callers/authentication.js';
import { type Capacity, requestBytes } from './capacity.js';
import { OpenRequest } from './open-request.js';
import { Peers } from './peers.js';
import { Side } from './side.js';

declare module 'fastify' {
  interface FastifyRequest {
    openRequest: OpenRequest | undefined;
  }
  interface FastifyContextConfig {
    identify?: Identify;
  }
}

/** Node reads this much of a body, or of a file that is being sent, before anybody asks for it. */
const bufferBytes = 64 * 1024;

/** A shorter answer is part of what a connection takes. */
const longAnswerBytes = 8 * 1024;

/** An answer of this length takes the thread about as long as a claim. */
const bytesPerWeight = 16 * 1024;

/** And so does parsing this much JSON. */
const jsonBytesPerWeight = 2 * 1024;

export const noRoute = notFound('route');

function bufferedBytesOf({ headers }: FastifyRequest): number {
  if (headers['transfer-encoding'] !== undefined) return limits.buyerBodyBytes;
  return Math.min(Number(headers['content-length'] ?? 0), bufferBytes);
}

const weightOfAnswer = (bytes: number): number => 1 + bytes / bytesPerWeight;

/** What a WebSocket has of the door. */
export interface SocketDoor {
  waitForTurn(): Promise<void>;
  /** Call it before each message. `answers` is set if the socket waited for a turn to get it. */
  noteMessage(bytes: number, answers: boolean): void;
}

export class Door {
  readonly peers: Peers;
  readonly #turns = new Turns();
  readonly #shop: Side;
  readonly #crowd: Side;
  readonly #sockets = new Line();
  #allRead: Promise<void> | undefined;

  constructor(server: Server, capacity: Capacity) {
    this.#shop = new Side(false, capacity);
    this.#crowd = new Side(true, capacity);
    this.peers = new Peers(server, capacity, this.#turns, this.#crowd);
  }

  /** The first hook. It leaves any refusal in `request.refusal`, for a later hook to send. */
  readonly enter: onRequestHookHandler = (request, reply, done) => {
    const peer = this.peers.of(request.raw.socket);
    if (!peer) return;
    const goOn = (refusal?: Refusal): void => {
      request.refusal ??= refusal;
      done();
    };
    const { config } = request.routeOptions;

    const joinLine = (verdict: Refusal | undefined): void => {
      if (peer.socket.destroyed) return;
      const side = request.isShop ? this.#shop : this.#crowd;
      const openRequest = new OpenRequest(peer.openRequests, side, side.lineOf(config), goOn);
      const hasRoom = openRequest.take(requestBytes + bufferedBytesOf(request));
      peer.side = side;
      request.openRequest = openRequest;
      request.refusal = verdict ?? (hasRoom ? undefined : busy);
      if (request.refusal) request.raw.resume();
      const wait = (): void => {
        if (openRequest.isWaiting) this.#turns.wait(openRequest.line, openRequest.start);
      };
      // The answer to a read may be long, so a connection has one at a time.
      if (reply.raw.socket || request.method !== 'GET') wait();
      else reply.raw.once('socket', wait);
    };
    const fail = (error: Error): void => {
      const refusal = classifyFailure(error);
      if (refusal) joinLine(refusal);
      else done(error);
    };
    // Left to Fastify, a request for no route would have its body read.
    const judge = (): ReturnType<Identify> =>
      peer.isTurnedAway ? busy : request.is404 ? noRoute : config.identify?.(request, reply);
    this.#allRead ??= afterReading().then(() => {
      this.#allRead = undefined;
    });
    this.#allRead.then(judge).then((verdict) => (peer.isTurnedAway ? goOn(busy) : joinLine(verdict)), fail);
  };

  /** A route that answers with a Buffer shares it among all who ask, so nobody is charged for it. */
  readonly leave: onSendHookHandler = (request, reply, payload, done) => {
    const { openRequest } = request;
    if (!openRequest) return done();
    openRequest.end();
    const bytes =
      payload instanceof Readable ? 2 * bufferBytes : ((payload as string | Buffer | undefined)?.length ?? 0);
    openRequest.line.noteWeight(weightOfAnswer(bytes) + openRequest.jsonBytes / jsonBytesPerWeight);
    const isShort = bytes < longAnswerBytes;
    if (isShort && typeof payload === 'string' && openRequest.side.isCrowd) return process.nextTick(done);
    if (isShort || Buffer.isBuffer(payload)) return done();
    const { unread } = openRequest.side;
    const canBeRefused = typeof payload === 'string' && request.method === 'GET';
    if (canBeRefused && !unread.hasRoom())
      return done(null, refuse(reply.removeHeader('etag').header('cache-control', 'no-store'), busy));
    unread.note(request.raw.socket, bytes);
    // Node would keep both a text and its bytes until they have gone.
    done(null, canBeRefused ? Buffer.from(payload) : payload);
  };

  /** For a connection that has become a WebSocket. All of those share one line, on the crowd's side. */
  letGo(socket: Socket): SocketDoor {
    this.peers.letGo(socket);
    return {
      waitForTurn: () => new Promise((resolve) => this.#turns.wait(this.#sockets, resolve)),
      noteMessage: (bytes, answers) => {
        if (answers) this.#sockets.noteWeight(weightOfAnswer(bytes));
        if (bytes >= longAnswerBytes || socket.writableLength > 0) this.#crowd.unread.note(socket, bytes);
      },
    };
  }
}
