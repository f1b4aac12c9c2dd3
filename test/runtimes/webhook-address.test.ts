// The guard holds only if the runtime's HTTP client asks Onrush for each name's addresses.
import { expect, test } from 'vitest';
import { subscribe, useReceivers } from '../notifications/receivers.js';
import { useOnrush } from '../support/running-onrush.js';
import { loopback } from '../support/servers/free-port.js';

const { shop } = useOnrush({ nodeFlags: [`--import=${new URL('forbid-loopback.js', import.meta.url)}`] });
const startReceiver = useReceivers();

test('a webhook is not sent to a name that has a forbidden address', async () => {
  const receiver = await startReceiver();
  const subscription = await subscribe(shop, { url: receiver.url.replace(loopback, 'localhost') });
  await subscription.hold();
  await subscription.untilFailures([{ error: expect.stringContaining('localhost resolves to a link-local address') }]);
  expect(receiver.calls).toEqual([]);
});
