export interface Host {
  host: string;
  port: number;
}

const form = /^[a-z+]+:\/\/([^/?#]*@)?([^/?#@]+)([/?][^#@]*)?$/;

/** Reads `SCHEME://[USER:PASSWORD@]HOST[:PORT][,HOST[:PORT]…][/PATH][?QUERY]`, and gives nothing for other text. */
export function parseServerUrl(text: string, defaultPort: number) {
  const [, credentials = '', hostList, rest = ''] = form.exec(text) ?? [];
  if (!hostList) return undefined;
  try {
    const urls = hostList.split(',').map((host) => new URL(`any://${credentials}${host}${rest}`));
    const { username, password, pathname, searchParams } = urls[0] as URL;
    if (urls.some(({ hostname, port }) => hostname === '' || port === '0')) return undefined;
    return {
      hosts: urls.map(({ hostname, port }) => ({
        host: hostname.replace(/^\[|\]$/g, ''),
        port: Number(port || defaultPort),
      })),
      username: decodeURIComponent(username) || undefined,
      password: decodeURIComponent(password) || undefined,
      /** The parts of the path. */
      steps: pathname.split('/').filter(Boolean).map(decodeURIComponent),
      query: searchParams,
    };
  } catch {
    return undefined;
  }
}
