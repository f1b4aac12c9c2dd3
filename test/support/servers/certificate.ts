import { join } from 'node:path';
import { runToSuccess } from './child-process.js';
import { loopback } from './free-port.js';
import { programPath } from './programs.js';
import { createTemporaryFolder } from './temporary-folder.js';

/** Paths of PEM files. The certificate signs itself, so it is also what a client must trust. */
export interface Certificate {
  cert: string;
  key: string;
}

export async function createCertificate(names = `IP:${loopback},DNS:localhost`): Promise<Certificate> {
  const { path } = createTemporaryFolder('certificate');
  const [cert, key] = [join(path, 'cert.pem'), join(path, 'key.pem')];
  await runToSuccess(programPath('openssl'), [
    ...'req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=onrush-test'.split(' '),
    ...['-addext', `subjectAltName=${names}`, '-out', cert, '-keyout', key],
  ]);
  return { cert, key };
}
