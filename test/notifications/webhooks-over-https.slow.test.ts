import { beforeAll, expect, test } from 'vitest';
import { useOnrush } from '../support/running-onrush.js';
import { type Certificate, createCertificate } from '../support/servers/certificate.js';
import { loopback } from '../support/servers/free-port.js';
import { skipWithoutPackage } from '../support/skip-without-package.js';
import { accept, subscribe, useReceivers } from './receivers.js';

const env = {};
let trusted: Certificate;
if (skipWithoutPackage('openssl')) {
  beforeAll(async () => {
    trusted = await createCertificate();
    env.NODE_EXTRA_CA_CERTS = trusted.cert;
  });
}

const { shop } = useOnrush({ env });
const startReceiver = useReceivers();

test('a private authority is trusted through NODE_EXTRA_CA_CERTS', async () => {
  const receiver = await startReceiver(accept, { certificate: trusted });
  await receiver.untilTaken(await (await subscribe(shop, { url: receiver.url.replace(loopback, 'localhost') })).hold());
});

test('any other certificate is a failure', async () => {
  const receiver = await startReceiver(accept, { certificate: await createCertificate() });
  const subscription = await subscribe(shop, { url: receiver.url });
  await subscription.hold();
  await subscription.untilFailures([{ error: expect.stringContaining('certificate') }]);
  expect(receiver.calls).toEqual([]);
});
