import { Dependency } from '../dependency.js';
import { firstContact } from '../first-contact.js';
import type { Hold } from '../namespace-guard.js';
import { describeCertificateError } from '../server-identity.js';
import { holdNamesOn } from './hold-names.js';
import type { ZookeeperAddress } from './zookeeper-address.js';
import { isDenial, ZookeeperSession } from './zookeeper-session.js';

export class ZookeeperConnection {
  readonly dependency = new Dependency({ name: 'zookeeper', ping: () => this.#ping() });
  /** The node that this deployment's own nodes stand under. */
  readonly root: string;
  readonly hold: Hold;
  /** One that has expired is replaced at once. */
  session: ZookeeperSession;
  readonly #address: ZookeeperAddress;
  #refusal: string | undefined;

  constructor(address: ZookeeperAddress, namespace: string) {
    this.root = `${address.path}/${encodeURIComponent(namespace)}`;
    this.hold = holdNamesOn(this.root, () => this.session);
    this.#address = address;
    this.session = this.#createSession();
  }

  /** Waits briefly for a server. It throws, and closes, only if the server turns us down: absence may pass. */
  async start(): Promise<void> {
    this.session.open();
    await firstContact(this.dependency, { refusal: () => this.#refusal }).catch((error) => {
      this.close();
      throw error;
    });
  }

  /** Ends the session, which frees its locks. */
  close(): void {
    this.session.close();
  }

  #createSession(): ZookeeperSession {
    return new ZookeeperSession(this.#address, () => {
      this.session = this.#createSession();
      this.session.open();
    });
  }

  /** Digest authentication accepts any password. A wrong one shows only when a node is closed to us. */
  async #ping(): Promise<void> {
    try {
      await this.session.ensure(this.root);
    } catch (error) {
      this.#refusal = describeCertificateError(this.session.link.error);
      if (!isDenial(error)) throw error;
      this.#refusal = `It denies access to ${this.root}: the user name or password is wrong or missing.`;
      throw new Error(this.#refusal);
    }
  }
}
