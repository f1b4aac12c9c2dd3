import type { WebSocket } from 'ws';
import { classifyFailure } from '../../ledger/classify-failure.js';
import type { LiveUpdates } from '../../notifications/live/live-updates.js';
import { encode, Viewer } from '../../notifications/live/viewer.js';
import { describeIssues } from '../../protocol/describe-issues.js';
import { limits } from '../../protocol/limits.js';
import { liveRequest } from '../../protocol/live.js';
import { busy, invalidField, Refusal } from '../../protocol/problems.js';
import { noCampaign } from '../../rules/decide.js';
import type { VerifyBuyerToken } from '../callers/buyer-tokens.js';
import type { SocketDoor } from '../door/door.js';

/** Closes the socket after an error that says why. */
const policyViolation = 1008;

const tooMany = new Refusal('too_large', `A socket may watch ${limits.socketCampaigns} campaigns at most.`);
const tooOften = new Refusal('rate_limited', `A socket may send ${limits.socketMessages} messages between heartbeats.`);
const expired = new Refusal('unauthorized', 'The buyer token has expired.');
const tooLate = new Refusal('forbidden', 'Authenticate before subscribing, and always as the same buyer.');

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return invalidField('', 'A message must be JSON.');
  }
}

/** One client's socket. Its messages are dealt with one after another. */
export class Connection {
  readonly #viewers = new Map<string, Viewer>();
  #buyerId: string | undefined;
  #tokenExpiresAt = Number.POSITIVE_INFINITY;
  #messages = 0;
  #longestBytes = 0;
  #answered = true;
  #waitingLength = 0;
  #turn = Promise.resolve();

  constructor(
    readonly socket: WebSocket,
    readonly live: LiveUpdates,
    readonly verifyToken: VerifyBuyerToken,
    readonly door: SocketDoor,
  ) {
    socket.on('pong', () => {
      if (this.#answered) this.#count();
      this.#answered = true;
    });
    socket.on('ping', () => this.#count());
    socket.on('message', (data) => this.#count() && this.#take(String(data)));
    // A broken frame closes the socket by itself.
    socket.on('error', () => {});
    socket.on('close', () => {
      for (const campaignId of this.#viewers.keys()) this.#unsubscribe(campaignId);
    });
  }

  /** Browsers do not show pings, so the heartbeat is a message as well. */
  beat(heartbeat: Buffer): void {
    if (!this.#answered) {
      this.socket.terminate();
      return;
    }
    this.#answered = false;
    this.#messages = 0;
    this.socket.ping();
    this.#send(heartbeat);
  }

  #count(): boolean {
    if (++this.#messages === limits.socketMessages + 1) this.#end(tooOften);
    return this.#messages <= limits.socketMessages;
  }

  /** While much is waiting, the rest of what it sends stays in the kernel. */
  #take(text: string): void {
    this.#waitingLength += text.length;
    if (this.#waitingLength > limits.socketMessageBytes) this.socket.pause();
    this.#turn = this.#turn
      .then(this.door.waitForTurn)
      .then(() => this.#handle(text))
      .catch(this.live.onError)
      .then(() => {
        this.#waitingLength -= text.length;
        if (this.#waitingLength === 0 && this.socket.isPaused) this.socket.resume();
      });
  }

  #send(message: Buffer, answers = false): void {
    this.door.noteMessage(message.length, answers);
    // One large snapshot on its way does not make a reader slow.
    this.#longestBytes = Math.max(this.#longestBytes, message.length);
    if (Date.now() >= this.#tokenExpiresAt) this.#end(expired);
    else if (this.socket.bufferedAmount > limits.socketBacklogBytes + this.#longestBytes) this.socket.terminate();
    else this.socket.send(message, { binary: false });
  }

  #refuse({ code, detail }: Refusal, campaignId?: string): void {
    this.#send(encode({ type: 'error', code, detail, campaignId }));
  }

  #end(refusal: Refusal): void {
    this.#tokenExpiresAt = Number.POSITIVE_INFINITY;
    this.#refuse(refusal);
    this.socket.close(policyViolation, refusal.code);
  }

  async #handle(text: string): Promise<void> {
    if (this.socket.readyState !== this.socket.OPEN) return;
    const json = parse(text);
    if (json instanceof Refusal) return this.#refuse(json);
    const { data, error } = liveRequest.safeParse(json);
    if (error) return this.#refuse(describeIssues(error.issues));
    if (data.type === 'authenticate') return this.#authenticate(data.token);
    this.#unsubscribe(data.campaignId);
    if (data.type === 'subscribe') await this.#subscribe(data.campaignId);
  }

  async #authenticate(token: string): Promise<void> {
    const proof = await this.verifyToken(token);
    if (proof instanceof Refusal) return this.#end(proof);
    const { buyerId, expiresAt } = proof;
    if (buyerId !== this.#buyerId && (this.#buyerId !== undefined || this.#viewers.size > 0)) return this.#end(tooLate);
    this.#buyerId = buyerId;
    this.#tokenExpiresAt = expiresAt;
    this.#send(encode({ type: 'authenticated', buyerId }));
  }

  async #subscribe(campaignId: string): Promise<void> {
    if (this.#viewers.size >= limits.socketCampaigns) return this.#refuse(tooMany, campaignId);
    const drop = (refusal: Refusal): void => {
      if (this.#viewers.get(campaignId) !== viewer) return;
      this.#unsubscribe(campaignId);
      this.#refuse(refusal, campaignId);
    };
    const viewer: Viewer = new Viewer(
      this.#buyerId,
      (message) => this.#send(message, !viewer.hasSnapshot),
      () => drop(noCampaign),
      this.door.waitForTurn,
    );
    this.#viewers.set(campaignId, viewer);
    try {
      if (!(await this.live.join(campaignId, viewer))) drop(noCampaign);
    } catch (error) {
      drop(classifyFailure(error) ?? busy);
      throw error;
    }
  }

  #unsubscribe(campaignId: string): void {
    const viewer = this.#viewers.get(campaignId);
    if (viewer) this.live.leave(campaignId, viewer);
    this.#viewers.delete(campaignId);
  }
}
