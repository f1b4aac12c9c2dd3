import { posix } from 'node:path';
import zookeeper, { type ACL, type Client } from 'node-zookeeper-client';
import { leaseMs } from '../lock/lock-driver.js';
import { NoAnswer, withinDeadline } from '../within-deadline.js';
import type { ZookeeperAddress } from './zookeeper-address.js';
import { ZookeeperLink } from './zookeeper-link.js';

const { CreateMode, Exception, Id, Permission, State } = zookeeper;

export type Watcher = (event: { path: string }) => void;

type Send<Result> = (done: (error: unknown, result?: Result) => void) => void;

const callTimeoutMs = 1500;

const hasCode = (error: unknown, code: number): boolean => error instanceof Exception && error.code === code;

export const isDenial = (error: unknown): boolean => hasCode(error, Exception.NO_AUTH);

const placeOf = (node: string): number => Number(node.slice(node.lastIndexOf('@') + 1));

/** Whether the call succeeded. It throws for any failure but the given one. */
const succeeds = (calling: Promise<unknown>, unless: number): Promise<boolean> =>
  calling.then(
    () => true,
    (error) => (hasCode(error, unless) ? false : Promise.reject(error)),
  );

/** One session, which may move between servers. Calls fail at once while it has none, so nothing is sent late. */
export class ZookeeperSession {
  ended = false;
  readonly link: ZookeeperLink;
  readonly #client: Client;
  readonly #acls: ACL[];
  readonly #onExpiry: () => void;
  #expiry: NodeJS.Timeout | undefined;

  constructor(address: ZookeeperAddress, onExpiry: () => void) {
    const { credentials } = address;
    // The link picks the hosts.
    this.#client = zookeeper.createClient('unused', { sessionTimeout: leaseMs });
    this.link = new ZookeeperLink(this.#client, address);
    this.#onExpiry = onExpiry;
    this.#acls = [new zookeeper.ACL(Permission.ALL, credentials ? new Id('auth', '') : new Id('world', 'anyone'))];
    if (credentials) this.#client.addAuthInfo('digest', Buffer.from(`${credentials.username}:${credentials.password}`));

    this.#client.on('expired', () => this.#expire());
    this.#client.on('authenticationFailed', () => this.#expire());
    this.#client.on('connected', () => clearTimeout(this.#expiry));
    // A server that has lost its data never says that the session has expired: it just hangs up.
    this.#client.on('disconnected', () => {
      if (!this.ended) this.#expiry = setTimeout(() => this.#expire(), this.timeoutMs).unref();
    });
  }

  /** As the server has granted it. */
  get timeoutMs(): number {
    return this.#client.getSessionTimeout();
  }

  open(): void {
    this.#client.connect();
  }

  children(path: string): Promise<string[]> {
    return this.#call((done) => this.#client.getChildren(path, done));
  }

  /** Makes a lasting node, and those above it, unless it is there. Fails if it may not be read. */
  async ensure(path: string): Promise<void> {
    if (await succeeds(this.children(path), Exception.NO_NODE)) return;
    const create = () => succeeds(this.#create(path, CreateMode.PERSISTENT), Exception.NODE_EXISTS);
    if (await succeeds(create(), Exception.NO_NODE)) return;
    await this.ensure(posix.dirname(path));
    await create();
  }

  /** Makes a node that goes with the session. Gives its path, which is `prefix` and a rising number. */
  createInLine(prefix: string): Promise<string> {
    return this.#create(prefix, CreateMode.EPHEMERAL_SEQUENTIAL);
  }

  /** The paths of the nodes under `root` that start so, the oldest first. Their prefixes must end in `@`. */
  async line(root: string, start: string): Promise<string[]> {
    const nodes = (await this.children(root)).filter((node) => node.startsWith(start));
    return nodes.sort((one, other) => placeOf(one) - placeOf(other)).map((node) => `${root}/${node}`);
  }

  /** Whether the node is there. If so, `watcher` is called once when it changes or goes. */
  watch(path: string, watcher: Watcher): Promise<boolean> {
    return this.#findsNode((done) => this.#client.getData(path, watcher, done));
  }

  /** Whether the node is there, by the word of the leader. A plain read may come from a server that is cut off. */
  confirm(path: string): Promise<boolean> {
    return this.#findsNode((done) => this.#client.transaction().check(path).commit(done));
  }

  async remove(path: string): Promise<void> {
    await this.#findsNode((done) => this.#client.remove(path, done));
  }

  close(): void {
    if (this.#connected) this.#client.close();
    this.ended = true;
    clearTimeout(this.#expiry);
    this.link.close();
  }

  get #connected(): boolean {
    return !this.ended && this.#client.getState() === State.SYNC_CONNECTED;
  }

  #expire(): void {
    if (this.ended) return;
    this.close();
    this.#onExpiry();
  }

  #create(path: string, mode: number): Promise<string> {
    return this.#call((done) => this.#client.create(path, this.#acls, mode, done));
  }

  #findsNode(send: Send<unknown>): Promise<boolean> {
    return succeeds(this.#call(send), Exception.NO_NODE);
  }

  async #call<Result>(send: Send<Result>): Promise<Result> {
    if (!this.#connected) throw new Error(this.link.error?.message || 'Not connected');
    const answer = new Promise<Result>((resolve, reject) => {
      send((error, result) => (error ? reject(error) : resolve(result as Result)));
    });
    return withinDeadline(answer, callTimeoutMs).catch((error) => {
      if (error instanceof NoAnswer) this.link.drop(error);
      throw error;
    });
  }
}
