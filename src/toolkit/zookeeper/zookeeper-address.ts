import { type Host, parseServerUrl } from '../server-url.js';

export interface ZookeeperAddress {
  tls: boolean;
  hosts: Host[];
  /** For digest authentication. */
  credentials: { username: string; password: string } | undefined;
  /** Empty, or the node that everything is kept under, such as `/shop/sales`. */
  path: string;
}

/** Reads `zookeeper[s]://[USER:PASSWORD@]HOST[:PORT][,HOST[:PORT]…][/PATH]`, and gives nothing for other text. */
export function toZookeeperAddress(text: string): ZookeeperAddress | undefined {
  const [scheme, secure] = /^(?:zookeeper|zk)(s?):/.exec(text) ?? [];
  const url = scheme && parseServerUrl(text, 2181);
  if (!url) return undefined;

  const { hosts, username, password, steps, query } = url;
  const credentials = username && password && !username.includes(':') ? { username, password } : undefined;
  if ((username || password) && !credentials) return undefined;
  if (query.size > 0 || !steps.every((step) => /^[\w.-]+$/.test(step))) return undefined;
  return { tls: secure === 's', hosts, credentials, path: steps.map((step) => `/${step}`).join('') };
}
